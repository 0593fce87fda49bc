"""The manual's commands for cmd.exe do what it says."""
import re
import shlex

from tests.harness import replaying
from tests.harness.pages import Page, pages
from tests.harness.support import ROOT
from tests.windows.case import EXAMPLES, WindowsTest, helper_exe

GUIDE = Page(ROOT / "docs/guides/windows.md")
QUOTING = re.compile(r"^\|[^|]*\| `(--.*)` \| `(--.*)` \| `(--.*)` \|$", re.MULTILINE)


class Manual(WindowsTest):
    def at_the_prompt(self, line: str) -> str:
        printed = self.wine("cmd", "/q", typed=f"{line} > printed\r\nexit %errorlevel%\r\n")
        self.assertNotIn("error", printed.stderr)
        return (self.folder / "printed").read_text()

    def in_a_batch_file(self, line: str) -> str:
        return self.wine("cmd", "/c", self.write("job.bat", f"@{line}\r\n").name).stdout

    def test_the_table_of_quotes(self) -> None:
        rows = QUOTING.findall(GUIDE.text)
        self.assertGreater(len(rows), 5)
        self.copy(helper_exe())
        for unix, prompt, batch in rows:
            self.assertEqual(self.at_the_prompt(f"helper words {prompt}").splitlines(),
                             shlex.split(unix))
            self.assertEqual(self.in_a_batch_file(f"helper words {batch}").splitlines(),
                             shlex.split(unix))

    def test_the_commands(self) -> None:
        """gpssc is found through the PATH that the installer has set."""
        self.copy(*EXAMPLES.iterdir())
        for block in (block for page in pages() for block in page.fenced_as("bat")):
            for line in block.splitlines():
                with self.subTest(line):
                    printed = self.at_the_prompt(line)
                    if line.startswith("gpssc run"):
                        words = shlex.split(line.replace(" --open", ""))[1:]
                        self.assertEqual(printed, self.on_linux(*words).stdout)

    def test_single_quotes_serve_for_a_plain_metric(self) -> None:
        self.copy(EXAMPLES / "bank.gps")
        self.assertEqual(self.at_the_prompt("gpssc run bank.gps --metric 'QT$Line'"),
                         self.on_linux("run", "bank.gps", "--metric", "QT$Line").stdout)

    def test_a_printed_command_can_be_pasted(self) -> None:
        self.copy(helper_exe())
        for name in "R&D.gps", "Ann's ^ model.gps":
            self.write(name, replaying.MODEL)
            run = self.gpssc("run", name, *replaying.OPTIONS, status=3)
            command = replaying.printed_command(run.stderr)
            words = self.at_the_prompt(f"helper words {command}").splitlines()
            self.assertEqual(words[:3], ["gpssc", "run", name])
