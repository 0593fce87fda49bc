"""Ctrl-C, the progress bar and the console. Wine makes a console window of a Unix terminal."""
import os
import pty
import re
import select
import subprocess
import termios
import time

from tests.harness.support import TIMEOUT_SECONDS, Word
from tests.windows.case import EXAMPLES, WindowsTest, gpssc_exe
from tests.windows.wine import WINE, wait_until

CTRL_C, ENTER = "\x03", "\r"
INTERRUPTED = 130
ROWS, COLUMNS = 50, 200
ASKER = """\
         VCHAR*20   &WHO
         PUTSTRING  ('Name')
         GETSTRING  (&WHO)
         PUTSTRING  ('Hello, '||&WHO||'!')
"""


class Window(WindowsTest):
    def open(self, *words: Word) -> "subprocess.Popen[bytes]":
        self.terminal, device = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        termios.tcsetwinsize(device, (ROWS, COLUMNS))
        process = subprocess.Popen(
            ["env", "--default-signal=INT", "setsid", "--ctty", *WINE, *words], cwd=self.folder,
            env={**os.environ, **self.env}, stdin=device, stdout=device, stderr=device)
        os.close(device)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.drawn, self.seen = b"", 0
        return process

    def screen(self) -> str:
        """Wine draws blanks by moving the cursor."""
        text = self.drawn.decode(errors="ignore")
        text = re.sub(r"\x1b\[(\d+)C", lambda move: " " * int(move[1]), text)
        return re.sub(r"\x1b(\[[\d?;]*[a-zA-Z]?)?", "", text)

    def expect(self, pattern: str) -> None:
        """After what was last expected."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (match := re.compile(pattern, re.DOTALL).search(self.screen(), self.seen)):
            try:
                self.assertLess(time.monotonic(), deadline)
                self.assertTrue(select.select([self.terminal], [], [], TIMEOUT_SECONDS)[0])
                self.drawn += os.read(self.terminal, 1 << 16)
            except (AssertionError, OSError):
                self.fail(f"no {pattern!r} in {self.screen()[self.seen:][-2000:]!r}")
        self.seen = match.end()

    def press(self, keys: str, pattern: str) -> None:
        if keys.endswith(ENTER):
            wait_until(lambda: not termios.tcgetattr(self.terminal)[3] & termios.ICANON,
                       "Wine took over the keyboard")
        os.write(self.terminal, keys.encode())
        self.expect(pattern)


class Barber(Window):
    def setUp(self) -> None:
        super().setUp()
        self.copy(EXAMPLES / "barber.gps")

    def test_progress_and_ctrl_c(self) -> None:
        run = self.open(gpssc_exe(), "run", "barber.gps", "--start", "1e15", "--checkpoint", "стоп")
        self.expect(r"\[ +\] +0% +\d+ of 1e\+15 terminations")
        self.press(CTRL_C, "interrupted.*FEC XN")
        self.assertEqual(run.wait(TIMEOUT_SECONDS), INTERRUPTED)
        self.assertNotIn("[K", self.screen())
        self.open(gpssc_exe(), "run", "barber.gps", "--resume", "стоп")
        self.expect(r"\d+ of 9999\d{11} terminations")

    def test_ctrl_c_in_an_experiment(self) -> None:
        run = self.open(gpssc_exe(), "run", "barber.gps", "--replications", "1e6", "--start", "1e5",
                        "--jobs", "2", "--metric", "Ожидание: QT$Line")
        self.expect(r"[1-9]\d* of 1000000 replications")
        self.press(CTRL_C, "PARTIAL.*Ожидание")
        self.assertEqual(run.wait(TIMEOUT_SECONDS), INTERRUPTED)

    def test_the_console(self) -> None:
        console = self.open(gpssc_exe(), "debug", "barber.gps")
        self.expect("Paused before START 1000.*gpss>")
        self.press("until 100" + ENTER, "Time 100,.*gpss>")
        self.press('show Catenate("При","вет")' + ENTER, "Привет.*gpss>")
        self.press("start 1e15" + ENTER, "1e15\\s*\n")
        # Nothing shows that the run has begun.
        time.sleep(1)
        self.press(CTRL_C, "Interrupted.*gpss>")
        # At the prompt it must not end the console. Wine goes on reading, and shows nothing.
        self.press(CTRL_C, "")
        time.sleep(1)
        self.press("show 6#7" + ENTER, "42.*gpss>")
        self.press("exit" + ENTER, "")
        self.assertEqual(console.wait(TIMEOUT_SECONDS), 0)

    def test_a_model_that_reads_the_keyboard(self) -> None:
        self.write("asks.gps", ASKER)
        run = self.open(gpssc_exe(), "run", "asks.gps", "--dialect", "h")
        self.expect("Name")
        self.press("Пётр" + ENTER, "Hello, Пётр!")
        self.assertEqual(run.wait(TIMEOUT_SECONDS), 0)

    def test_the_console_with_a_script(self) -> None:
        script = 'until 480\r\ninspect Barber\r\nshow "ёж"\r\nnonsense\r\nreport\r\n'
        self.as_on_linux("debug", "barber.gps", typed=script, status=3)
