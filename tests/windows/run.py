"""Installs gpssc into a fresh Wine prefix, and runs there the worked models, the examples and the
modules in this folder. Each model must print and write the same bytes as it does on Linux.
"""
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.harness.expectations import Expectations
from tests.harness.support import ROOT, Run, Word, differences, execute, gpssc_path
from tests.run import Outcome, Test, read_arguments, run_stages, tests_in, verdict
from tests.windows.case import gpssc_exe, helper_exe
from tests.windows.wine import (WINE, fresh_prefix, install, installed, profile, quietly,
                                windows_path)

FOLDER = Path(__file__).resolve().parent


def run_in_copy(model: Path, *gpssc: Word) -> Run:
    """The output ends with the files that the model has written."""
    with tempfile.TemporaryDirectory(prefix="Модели ", dir=profile() / "Documents") as scratch:
        folder = Path(shutil.copytree(model.parent, scratch, dirs_exist_ok=True))
        before = {path: path.read_bytes() for path in folder.iterdir()}
        run = execute(folder, *gpssc, "run", model.name, *Expectations(model).words("args"))
        written = [f"{path.name}: {line!r}\n" for path in sorted(folder.iterdir())
                   if path.read_bytes() != before.get(path)
                   for line in path.read_bytes().split(b"\n")]
    return replace(run, stdout=run.stdout + "".join(written))


def compare(model: Path) -> Outcome:
    runs = {"Linux": run_in_copy(model, gpssc_path()),
            "Wine": run_in_copy(model, *WINE, gpssc_exe())}
    status, = Expectations(model).values("exit") or ["0"]
    return verdict(differences(runs) + [f"expected exit status {status}: {run.stderr}"
                                        for run in runs.values() if str(run.status) != status])


def find_tests() -> Iterator[tuple[str, Test]]:
    for source in sorted(FOLDER.glob("*_test.py")):
        yield from tests_in("tests.windows", source.stem)
    for model in sorted(ROOT.glob("tests/models/**/*.gps")):
        yield str(model.relative_to(ROOT / "tests")), partial(compare, model)
    for model in sorted(ROOT.glob("examples/*.gps")):
        copy, = installed().glob(f"**/examples/{model.name}")
        yield f"examples/{model.name}", partial(compare, copy)


def choose_browser() -> None:
    command = f'"{windows_path(helper_exe())}" browse "%1"'
    for key, value in (".html", "Page"), (r"Page\shell\open\command", command):
        quietly(*WINE, "reg", "add", rf"HKEY_CLASSES_ROOT\{key}", "/f", "/d", value)


def main() -> int:
    build, words = read_arguments("tests.windows.run", __doc__)
    # Or the first test to need a desktop would start it, and have its pipes kept open by it.
    with fresh_prefix(), subprocess.Popen([*WINE, helper_exe(), "desktop"], stdin=subprocess.PIPE,
                                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        install(build)
        choose_browser()
        return run_stages(words, find_tests(), tests_in("tests.windows", "uninstalling"))


if __name__ == "__main__":
    sys.exit(main())
