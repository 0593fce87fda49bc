"""Runs gpssc and other programs for a test, in a folder of the test's own."""
import difflib
import os
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_SECONDS = 120
# A sanitizer's default exit status, 1, would pass for a rejected model.
SANITIZER_SETTINGS = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}

Word = str | Path


@dataclass(frozen=True)
class Run:
    status: int
    stdout: str
    stderr: str


def gpssc_path() -> Path:
    return Path(os.environ.get("GPSSC", ROOT / "build/gpssc"))


def execute(folder: Path, *words: Word, env: Mapping[str, str] | None = None,
            typed: str | None = None) -> Run:
    """Decodes the output without loss, so that equal text means equal bytes."""
    done = subprocess.run(words, cwd=folder, env={**os.environ, **(env or {})},
                          stdin=subprocess.DEVNULL if typed is None else None,
                          input=None if typed is None else typed.encode(),
                          capture_output=True, timeout=TIMEOUT_SECONDS)
    return Run(done.returncode, done.stdout.decode(errors="surrogateescape"),
               done.stderr.decode(errors="surrogateescape"))


def differences(runs: Mapping[str, Run], compare_stderr: bool = True) -> list[str]:
    """Between two runs, each given under its name."""
    first, second = (f"exit {run.status}\n{run.stdout}{run.stderr * compare_stderr}".split("\n")
                     for run in runs.values())
    first_name, second_name = runs
    return list(difflib.unified_diff(first, second, first_name, second_name, lineterm=""))


class CommandTest(unittest.TestCase):
    """Tests share one process, on threads: change `self.env`, never os.environ or the directory."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env: dict[str, str] = {}

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def execute(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        """Fails the test on any other exit status."""
        run = execute(self.folder, *words, env=self.env, typed=typed)
        self.assertEqual(run.status, status, f"{words}\n{run.stderr}")
        return run

    def gpssc(self, *words: Word, status: int = 0, typed: str | None = None) -> Run:
        return self.execute(gpssc_path(), *words, status=status, typed=typed)
