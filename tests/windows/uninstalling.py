"""What the installer changes, and the uninstaller puts back. This runs after all other tests."""
import re
from pathlib import Path

from tests.harness.support import execute
from tests.windows.case import CLASSES, EXAMPLES, WindowsTest, build_folder, menu_entry
from tests.windows.wine import (WINE, Registry, drive, installed, package, quietly, registry,
                                wait_until, windows_path)

USER_KEYS = "HKEY_CURRENT_USER"
ENVIRONMENT = rf"{USER_KEYS}\Environment"
ENTRY = rf"{USER_KEYS}\Software\Microsoft\Windows\CurrentVersion\Uninstall\gpssc"
# It is longer than the strings of NSIS, which would cut it.
OWN_PATH = ";".join([r"%USERPROFILE%\bin", *(rf"C:\Средства {n}" for n in range(600))])
SYSTEM_LIBRARIES = {"advapi32", "kernel32", "msvcrt", "ole32", "shell32", "user32"}


def traces() -> list[Path]:
    return [path for path in drive().rglob("*") if "gpssc" in path.name.lower()]


def values(root: str) -> Registry:
    return {key: found for key, found in registry(root).items() if found or "gps" in key}


class Uninstalling(WindowsTest):
    def uninstall(self, folder: Path) -> None:
        """The uninstaller goes on in a copy of itself, and so returns early."""
        command = registry(ENTRY)[ENTRY]["UninstallString"]
        self.assertEqual(command, f'"{windows_path(folder / "uninstall.exe")}"')
        quietly(*WINE, folder / "uninstall.exe", "/S")
        wait_until(lambda: execute(self.folder, *WINE, "reg", "query", ENTRY).status,
                   "the uninstaller removed its entry, which it does last")

    def test_in_turn(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        self.gpssc("build", "barber.gps")
        self.uninstall(installed())
        self.assertEqual(traces(), [])
        self.assertNotIn("gpssc", str(registry(USER_KEYS)))
        self.check_the_executable()
        self.check_another_folder(drive() / "Мои программы")

    def check_the_executable(self) -> None:
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()),
                         ["barber.exe", "barber.gps"])
        headers = self.execute("x86_64-w64-mingw32-objdump", "-p", "barber.exe").stdout
        self.assertLessEqual(set(re.findall(r"dll name: (.*)\.dll", headers.lower())),
                             SYSTEM_LIBRARIES)
        self.assertEqual(self.wine("barber.exe"), self.on_linux("run", "barber.gps"))

    def check_another_folder(self, folder: Path) -> None:
        """Beside GPSS World, and twice, as for an upgrade."""
        self.wine("reg", "add", rf"{CLASSES}\.gps", "/f", "/d", "GPSSWorld.Model")
        self.wine("reg", "add", ENVIRONMENT, "/f", "/v", "Path", "/t", "REG_EXPAND_SZ",
                  "/d", OWN_PATH)
        before = [values(root) for root in (USER_KEYS, "HKEY_LOCAL_MACHINE")]
        folder /= "gpssc"
        for _ in range(2):
            # NSIS takes the rest of the line as the folder, with no quotes.
            quietly(*WINE, package(build_folder(), "setup.exe"), "/S",
                    *f"/D={windows_path(folder)}".split())
        self.assertEqual(registry(ENVIRONMENT)[ENVIRONMENT]["Path"],
                         f"{OWN_PATH};{windows_path(folder / 'bin')}")
        self.assertIn(windows_path(folder), menu_entry()[1])
        self.assertEqual(registry(rf"{CLASSES}\.gps"),
                         {rf"{CLASSES}\.gps": {"@": "GPSSWorld.Model"}})
        self.assertEqual(values("HKEY_LOCAL_MACHINE"), before[1])
        self.assertIn("BARBER", self.wine(folder / "bin/gpssc.exe", "run", "barber.gps").stdout)
        own = {folder / "моя модель.gps", folder / "examples/bank.gps"}
        for path in own:
            path.write_text("; The user's work\n")
        self.uninstall(folder)
        self.assertEqual((traces(), set(folder.rglob("*.*"))), ([folder], own))
        self.assertEqual(values(USER_KEYS), before[0])
