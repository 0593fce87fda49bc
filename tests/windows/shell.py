"""Runs a shell command beside a fresh Wine prefix, where $GPSSC is the installed gpssc.exe.

    python3 -m tests.windows.shell 'python3 -m tests.tools.conform $GPSSC CASES'
"""
import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests.harness.support import ROOT
from tests.windows.wine import fresh_prefix, install, installed, launcher


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.windows.shell", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--bare", action="store_true", help="install nothing")
    parser.add_argument("command")
    args = parser.parse_args()
    with fresh_prefix() as scratch:
        if not args.bare:
            install(args.build.resolve())
            os.environ["GPSSC"] = str(launcher(installed() / "bin/gpssc.exe", scratch / "launch"))
        return subprocess.run(args.command, shell=True).returncode


if __name__ == "__main__":
    sys.exit(main())
