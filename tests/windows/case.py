"""What the tests under Wine share. Each works in a folder of its own, in the user's Documents."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.harness.support import ROOT, CommandTest, Run, Word, gpssc_path
from tests.windows.wine import WINE, installed, profile, registry

EXAMPLES = ROOT / "examples"
CLASSES = r"HKEY_CURRENT_USER\Software\Classes"


def build_folder() -> Path:
    return gpssc_path().parent


def gpssc_exe() -> Path:
    return installed() / "bin/gpssc.exe"


def helper_exe() -> Path:
    return build_folder() / "tests/helper.exe"


def menu_entry() -> tuple[str, str]:
    """The words and the command that Explorer shows for a model."""
    keys = registry(rf"{CLASSES}\SystemFileAssociations\.gps\shell")
    verb, = (key.removesuffix(r"\command") for key in keys if key.endswith(r"\command"))
    return keys[verb]["@"], keys[rf"{verb}\command"]["@"]


class WindowsTest(CommandTest):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="Мои модели ", dir=profile() / "Documents"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.env = {}

    def copy(self, *paths: Path) -> None:
        for path in paths:
            shutil.copy(path, self.folder)

    def wine(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        return self.execute(*WINE, *words, status=status, typed=typed)

    def gpssc(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        return self.wine(gpssc_exe(), *words, status=status, typed=typed)

    def on_linux(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        return super().gpssc(*words, status=status, typed=typed)

    def as_on_linux(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        """Fails the test unless both systems print the same."""
        run = self.gpssc(*words, status=status, typed=typed)
        self.assertEqual(run, self.on_linux(*words, status=status, typed=typed))
        return run

    def start(self, *words: Word) -> "subprocess.Popen[str]":
        process = subprocess.Popen(
            ["env", "--default-signal=INT", *WINE, *words], cwd=self.folder, encoding="utf-8",
            env={**os.environ, **self.env}, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process
