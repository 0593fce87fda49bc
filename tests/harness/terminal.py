"""Interrupts a program as a person at a terminal would."""
import os
import pty
import signal
import subprocess
from pathlib import Path

from tests.harness.support import TIMEOUT_SECONDS, Run, Word


def interrupt_on_progress(folder: Path, *words: Word) -> Run:
    """Once its progress bar gives the time left. The run's stderr is what was shown till then."""
    terminal, device = pty.openpty()
    with open(terminal, "rb", buffering=0) as screen, subprocess.Popen(
            ["env", "--default-signal=INT", *words], text=True, cwd=folder,
            stdout=subprocess.PIPE, stderr=device) as process:
        try:
            os.close(device)
            shown = b""
            while b" left" not in shown:
                shown += screen.read(1000)
            process.send_signal(signal.SIGINT)
            stdout = process.communicate(timeout=TIMEOUT_SECONDS)[0]
        finally:
            process.kill()
    return Run(process.returncode, stdout, shown.decode(errors="surrogateescape"))
