"""A fresh Wine prefix, whose user has a Cyrillic name with a blank, and gpssc installed in it."""
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.harness.support import ROOT, TIMEOUT_SECONDS, Word, execute

USER = "Иван Петров"
# Nothing is fetched, and no program or menu of the host is touched.
DISABLED = "mscoree,mshtml,winebrowser.exe,winemenubuilder.exe="
# Windows has none of these, and Wine would hand them on.
WINE = "env", "-u", "XDG_CACHE_HOME", "-u", "TMPDIR", "wine"

Registry = dict[str, dict[str, str]]


def drive() -> Path:
    return Path(os.environ["WINEPREFIX"], "drive_c")


def profile() -> Path:
    return drive() / "users" / USER


def installed() -> Path:
    """Where the installer puts gpssc, unless it is told otherwise."""
    return profile() / "AppData/Local/Programs/gpssc"


def windows_path(path: Path) -> str:
    name = f"C:/{path.relative_to(drive())}" if path.is_relative_to(drive()) else f"Z:{path}"
    return name.replace("/", "\\")


def quietly(*words: Word, **env: str) -> None:
    """What these start may outlive them, and would keep a pipe open."""
    subprocess.run(words, env={**os.environ, **env}, check=True, timeout=TIMEOUT_SECONDS,
                   stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_until(is_done: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain until {what}")
        time.sleep(0.02)


@contextmanager
def fresh_prefix() -> Iterator[Path]:
    """One server serves all that runs meanwhile. Gives a scratch folder outside the prefix."""
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "prefix")
        prefix.mkdir()
        # This locale gives the code page 1252, which has no Cyrillic to fall back on.
        os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=DISABLED,
                          USER=USER, LC_ALL="C.UTF-8", DISPLAY="", XDG_CACHE_HOME=scratch)
        quietly("wineserver", "--persistent")
        try:
            # Wine links the user's Documents and the like to those in HOME.
            quietly(*WINE, "winecfg", "-v", "win10", HOME=scratch)
            yield Path(scratch)
        finally:
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])


def package(build: Path, ending: str) -> Path:
    """The file of this version that `make windows` has written."""
    version = execute(ROOT, build / "gpssc", "--version").stdout.split()[1]
    return build / f"windows/gpssc-{version}-{ending}"


def install(build: Path) -> None:
    quietly(*WINE, package(build, "setup.exe"), "/S")


def launcher(program: Path, script: Path) -> Path:
    """A script that runs a Windows program, for the tools that take a Linux one."""
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*WINE, str(program)])} "$@"\n')
    script.chmod(0o755)
    return script


def registry(root: str) -> Registry:
    """The values of each key, as regedit writes them. A key's own value is named @."""
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "keys.reg")
        quietly(*WINE, "reg", "export", root, windows_path(exported))
        text = exported.read_text("utf-16").replace("\\\n  ", "")
    return {key: {name.strip('"'): decoded(value)
                  for name, value in re.findall(r'^(@|".*?")=(.*)', values, re.MULTILINE)}
            for key, values in re.findall(r"^\[(.*)\]\n((?:.+\n)*)", text, re.MULTILINE)}


def decoded(value: str) -> str:
    if value.startswith("hex(2):"):
        return bytes.fromhex(value[7:].replace(",", "")).decode("utf-16-le").rstrip("\0")
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith('"') else value
