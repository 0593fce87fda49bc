"""The ways that Windows has to name a file, none of which leads a model out of its folder.

The share in these tests is a folder that Wine maps to the name, so no host is ever asked.
"""
import os
from abc import ABC, abstractmethod
from pathlib import Path

from tests.harness.support import Run, execute
from tests.windows.case import WindowsTest, gpssc_exe
from tests.windows.wine import WINE, drive, windows_path

OUTSIDE, INSIDE = 'SHOW "from outside"\n', 'SHOW "from inside"\n'
DEVICES = ["NUL", "nul.txt", "CON", "CON.txt", "Aux", "PRN.tar.gz", "COM1", "LPT1.log", "NUL ",
           "CON .txt", r"данные\NUL", "CONIN$", "CONOUT$"]
STREAMS = ["Свой.txt:part", "Свой.txt::$DATA", "new.txt:part", r"данные:part"]
MODEL = """\
Name   EQU "none"
Writes EQU 0
PROCEDURE Use() BEGIN
    Open(1, Name);
    IF (Writes = 0) THEN RETURN Read(1);
    Write(1, "written");
    RETURN Close(1);
END;
SHOW Use()
"""


class Neighbourhood(WindowsTest, ABC):
    """The model's folder is `дом`. Beside it lie `дом2`, whose name begins alike, and `чужое`."""

    def setUp(self) -> None:
        super().setUp()
        self.top = self.folder
        for name in "тайна.txt", "дом2/тайна.txt", "чужое/тайна.txt":
            self.write(name, OUTSIDE)
        self.folder = self.top / "дом"
        for name in "Свой.txt", "данные/Свой.txt", ".hidden/Свой.txt":
            self.write(name, INSIDE)
        # Wine shows a link to a folder as it would a junction.
        (self.folder / "наружу").symlink_to("../чужое")
        (self.folder / "внутрь").symlink_to("данные")
        (self.folder / "ссылка.txt").symlink_to("../тайна.txt")
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/files.invalid", self.top.name)
        share.parent.mkdir(parents=True, exist_ok=True)
        share.symlink_to(self.top)
        self.addCleanup(share.unlink)
        self.share = rf"\\files.invalid\{self.top.name}"
        self.here = windows_path(self.folder)

    @abstractmethod
    def read(self, name: str, *options: str) -> Run:
        """Has a model read the file, whatever comes of it."""

    def ways_in(self) -> list[str]:
        return ["Свой.txt", "СВОЙ.TXT", r"ДАННЫЕ\свой.txt", "данные/Свой.txt", r"внутрь\Свой.txt",
                r"..\ДОМ\Свой.txt", rf"{self.here}\Свой.txt", rf"{self.here.lower()}\Свой.txt"]

    def ways_out(self) -> list[str]:
        top = windows_path(self.top)
        return [r"..\тайна.txt", r"..\дом2\тайна.txt", r"данные\..\..\тайна.txt", "../тайна.txt",
                r"..\тайна.txt. ", r"наружу\тайна.txt", r"НАРУЖУ.\тайна.txt", "ссылка.txt",
                rf"{top}\тайна.txt", rf"{top[2:]}\тайна.txt", rf"{top.lower()}\чужое\тайна.txt",
                f"Z:{self.top}/тайна.txt", r"C:..\тайна.txt"]

    def foreign_spellings(self) -> list[str]:
        """Each leads into the model's own folder, so only its spelling can be held against it."""
        share = rf"{self.share}\дом\Свой.txt"
        return [share, share.replace("\\", "/"), "/" + share[1:], r"\\?\UNC" + share[1:],
                *(rf"{start}{self.here}\Свой.txt" for start in ("\\\\?\\", "\\\\.\\", "\\??\\"))]

    def check_reading(self) -> None:
        for name in self.ways_in():
            with self.subTest(name):
                self.assertIn("from inside", self.read(name).stdout)
        for name in self.ways_out() + self.foreign_spellings() + DEVICES + STREAMS:
            with self.subTest(name):
                run = self.read(name)
                self.assertIn(run.status, (1, 3), run.stdout + run.stderr)
                self.assertIn("error: ", run.stderr)
                self.assertNotIn("from ", run.stdout)
        self.assertRegex(self.read(r"наружу\тайна.txt").stderr, "тайна.txt.* lies outside")
        for folder in r"..\ЧУЖОЕ", windows_path(self.top) + "\\":
            run = self.read(r"наружу\тайна.txt", "--allow-folder", folder)
            self.assertIn("from outside", run.stdout, run.stderr)
        run = self.read(rf"{self.share}\тайна.txt", "--allow-folder", self.share)
        self.assertIn("from outside", run.stdout, run.stderr)


class Includes(Neighbourhood):
    def read(self, name: str, *options: str) -> Run:
        self.write("model.gps", f'INCLUDE "{name}"\n')
        return execute(self.folder, *WINE, gpssc_exe(), "emit", "model.gps", *options)

    def test_reading(self) -> None:
        self.check_reading()

    def test_a_model_on_a_share_has_its_own_files(self) -> None:
        self.write("model.gps", 'INCLUDE "данные\\Свой.txt"\n')
        run = execute(drive() / "windows", *WINE, gpssc_exe(), "run",
                      rf"{self.share}\дом\model.gps")
        self.assertIn("from inside", run.stdout, run.stderr)


class DataFiles(Neighbourhood):
    def setUp(self) -> None:
        super().setUp()
        self.write("model.gps", MODEL)
        self.gpssc("build", "model.gps")

    def read(self, name: str, *options: str) -> Run:
        return execute(self.folder, *WINE, "model.exe", "--set", f'Name="{name}"', *options)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.top.rglob("*") if path.is_file()}

    def test_reading(self) -> None:
        self.check_reading()
        with self.subTest("a folder of the author's machine"):
            self.assertIn("from inside", self.read(r"Q:\Models\Свой.txt").stdout)

    def test_writing(self) -> None:
        self.write("скрытое/Свой.txt", INSIDE)
        self.wine("attrib", "+h", "скрытое")
        before = self.files()
        spared = ["model.gps", "MODEL.GPS", "model.gps.", "model.gps ", "model.gps::$DATA",
                  r".hidden\new.txt", r"скрытое\new.txt", r"наружу\new.txt", r"..\new.txt",
                  "gpssc.bat", "GPSSC.Cmd. ", "model.exe", "ярлык.lnk", "Desktop.ini"]
        for name in self.ways_out() + self.foreign_spellings() + DEVICES + STREAMS + spared:
            with self.subTest(name):
                run = self.read(name, "--set", "Writes=1")
                self.assertEqual(run.status, 3, run.stderr)
        self.assertEqual(self.files(), before)
        for name in r"ДАННЫЕ\Новый файл.txt", "СВОЙ.TXT":
            self.assertEqual(self.read(name, "--set", "Writes=1").status, 0)
        self.assertEqual(self.files(), before | {
            self.folder / "данные/Новый файл.txt": b"written\n",
            self.folder / "Свой.txt": b"written\n" + INSIDE.encode()})

    def test_results_spare_the_files_of_the_run_in_any_spelling(self) -> None:
        before = self.files()
        for name in "MODEL.GPS", "model.gps.", "СВОЙ.TXT", rf"{self.here.upper()}\свой.txt":
            with self.subTest(name):
                self.assertIn(self.read("Свой.txt", "--log", name).status, (2, 4))
        self.assertLessEqual(before.items(), self.files().items())
