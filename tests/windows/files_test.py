"""Cyrillic in paths, arguments and files, and files that another program holds open."""
import subprocess

from tests.harness.support import TIMEOUT_SECONDS
from tests.suites.driver_test import saved
from tests.windows.case import EXAMPLES, WindowsTest, gpssc_exe, helper_exe
from tests.windows.wine import wait_until, windows_path

SHOP = """\
; Цех
Word  EQU       "слово"
      GENERATE  2
      SEIZE     Lathe
      ADVANCE   1
      RELEASE   Lathe
      TERMINATE 1
      START     3
      SHOW      (Catenate("Итог: ",Word))
"""
COPIER = """\
PROCEDURE Copy() BEGIN
    Open(1, "вход.txt");
    Open(2, "выход.txt");
    Write(2, Catenate(Read(1), " и ещё"));
    RETURN Close(2);
END;
SHOW Copy()
"""
ASKER = """\
         INTEGER    &N
         GENERATE   1
         TERMINATE  1
         PUTSTRING  FILE=BEGUN,('yes')
         CLOSE      BEGUN
         GETLIST    (&N)
         START      &N
"""


class Cyrillic(WindowsTest):
    def test_paths_arguments_and_results(self) -> None:
        model = "Лаба №1/мой цех.gps"
        self.write(model, SHOP)
        self.assertIn("Итог: ёж 一", self.as_on_linux("run", model, "--set", 'Word="ёж 一"').stdout)
        study = "run", model, "--metric", "Загрузка: FR$Lathe", "--replications", "2"
        for ending in "txt", "csv", "json", "html":
            self.gpssc(*study, "--output", f"итог один.{ending}")
            self.on_linux(*study, "--output", f"linux.{ending}")
            ours, theirs = (self.folder / f"{name}.{ending}" for name in ("итог один", "linux"))
            self.assertEqual(ours.read_bytes().split(b"\n"), theirs.read_bytes().split(b"\n"))
        self.assertIn("Итог", self.gpssc("run", windows_path(self.folder / model)).stdout)
        self.gpssc("build", model.replace("/", "\\"))
        self.assertIn("Итог", self.wine("мой цех.exe").stdout)

    def test_messages(self) -> None:
        self.write("ошибка.gps", " GENERATE 1\n TRANSFER ,Mеtka ; метка\n")
        self.assertRegex(self.as_on_linux("run", "ошибка.gps", status=1).stderr,
                         "ошибка.gps:2:(?s:.*); метка")
        self.assertIn("нет такой.gps", self.as_on_linux("run", "нет такой.gps", status=2).stderr)

    def test_encodings(self) -> None:
        lines = SHOP.replace("\n", "\r\n")
        escaped = "".join(chr(byte) if byte < 128 else f"\\'{byte:x}"
                          for byte in SHOP.replace("\n", "\\par\r\n").encode("cp1251"))
        files: dict[bytes, list[str]] = {
            lines.encode(name): ["--encoding", name]
            for name in ("CP1251", "CP866", "KOI8-R", "UTF-16")}
        files |= {lines.encode("utf-8-sig"): [], saved(f"\\ansicpg1251 {escaped}"): [],
                  b"{\\rtf1\\ansi\\ansicpg1251 %s}" % escaped.encode(): []}
        for content, options in files.items():
            with self.subTest(content[:8]):
                self.write("цех.gps", content)
                self.assertIn("Цех", self.as_on_linux("text", "цех.gps", *options).stdout)
                self.assertIn("Итог: слово", self.gpssc("run", "цех.gps", *options).stdout)
        self.write("цех.gps", lines.encode("cp1251"))
        self.assertIn("--encoding", self.as_on_linux("run", "цех.gps", status=1).stderr)
        self.gpssc("run", "цех.gps", "--encoding", "nonsense", status=2)

    def test_data_files_in_a_code_page(self) -> None:
        self.write("copier.gps", COPIER.encode("cp1251"))
        self.write("вход.txt", "строка\r\n".encode("cp1251"))
        self.gpssc("run", "copier.gps", "--encoding", "CP1251")
        self.assertEqual((self.folder / "выход.txt").read_bytes(),
                         "строка и ещё\n".encode("cp1251"))


class HeldOpen(WindowsTest):
    """As by a spreadsheet, which lets others read the file, but not write, rename or delete it."""

    def hold(self, name: str) -> "subprocess.Popen[str]":
        holder = self.start(helper_exe(), "hold", name)
        assert holder.stdout
        self.assertEqual(holder.stdout.readline(), "held\n")
        return holder

    def names(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def test_results_are_refused_before_the_run(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        table = self.write("итоги.csv", "earlier")
        holder = self.hold(table.name)
        for option in "--output", "--log":
            run = self.gpssc("run", "barber.gps", option, table.name, status=4)
            self.assertRegex(run.stderr, "итоги.csv.*another program")
            self.assertEqual((table.read_text(), self.names()),
                             ("earlier", ["barber.gps", table.name]))
        holder.communicate(timeout=TIMEOUT_SECONDS)
        self.gpssc("run", "barber.gps", "--output", table.name)
        self.assertIn("BARBER", table.read_text())

    def test_results_go_beside_a_file_that_was_opened_during_the_run(self) -> None:
        self.write("asks.gps", ASKER)
        table = self.write("итоги.csv", "earlier")
        run = self.start(gpssc_exe(), "run", "asks.gps", "--dialect", "h", "--output", table.name)
        wait_until((self.folder / "BEGUN").exists, "the run began")
        self.hold(table.name)
        _, errors = run.communicate("77\n", TIMEOUT_SECONDS)
        self.assertRegex(errors, "итоги.csv.*another program")
        self.assertIn("итоги.1.csv", errors)
        self.assertEqual((run.returncode, table.read_text()), (4, "earlier"))
        self.assertEqual(self.names(), ["BEGUN", "asks.gps", "итоги.1.csv", table.name])
        self.assertIn("77", (self.folder / "итоги.1.csv").read_text())

    def test_a_run_goes_on_while_its_checkpoint_is_held(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        run = self.start(gpssc_exe(), "run", "barber.gps", "--start", "1e15",
                         "--checkpoint", "saved", "--checkpoint-every", "1")
        checkpoint = self.folder / "saved"
        wait_until(checkpoint.exists, "the run was saved")
        holder = self.hold(checkpoint.name)
        earlier = checkpoint.read_bytes()
        assert run.stderr
        self.assertRegex(run.stderr.readline(), "warning: another program has the checkpoint")
        holder.communicate(timeout=TIMEOUT_SECONDS)
        wait_until(lambda: checkpoint.read_bytes() != earlier, "the run was saved again")

    def test_data_files(self) -> None:
        self.write("copier.gps", COPIER)
        self.hold(self.write("вход.txt", "строка\n").name)
        self.gpssc("run", "copier.gps")
        self.hold("выход.txt")
        self.assertRegex(self.gpssc("run", "copier.gps", status=4).stderr,
                         "выход.txt.*another program")
        self.assertEqual((self.folder / "выход.txt").read_text(), "строка и ещё\n")
        self.assertEqual(self.names(), ["copier.gps", "вход.txt", "выход.txt"])

    def test_a_model_that_is_open_in_gpss_world(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        self.hold("barber.gps")
        self.as_on_linux("run", "barber.gps")

    def test_an_executable(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        self.gpssc("build", "barber.gps")
        self.hold("barber.exe")
        self.assertRegex(self.gpssc("build", "barber.gps", status=4).stderr,
                         "barber.exe.*another program")
        self.assertEqual(self.names(), ["barber.exe", "barber.gps"])
