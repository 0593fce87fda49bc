"""Reads the manual: its commands, the models that it lists, its links and its headings.

A line of a code block is a command if it starts with a program's name, or with `$ `. The lines
below a `$ ` command are its output, where a line `...` stands for any lines, and a line `gpss> ` is
typed into the console. A code block that opens with the comment `; NAME.gps` is that file,
and so is a `csv` block after a line that ends with "`NAME.csv`:".
A block that is fenced as `bat` or `powershell` is for Windows, and is kept apart.
"""
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from tests.harness.support import ROOT

CODE = re.compile(r"^```(?P<language>\w*)\n(?P<fenced>(?s:.*?))^```$"
                  r"|(?<=\n\n)(?P<indented>(?: {4}.*\n+)+)", re.MULTILINE)
WINDOWS_SHELLS = "bat", "powershell"
PROGRAM = re.compile(r"(\w+=\S+ )*(\S*gpssc|\./\S+|make|sudo|git|cd|export|printf|echo|python3|dot"
                     r"|mpirun|srun|sbatch|man|wsl)( |$)")
PROMPT, CONSOLE_PROMPT = "$ ", "gpss> "


@dataclass(frozen=True)
class Command:
    line: str
    shown: list[str]

    def typed(self) -> str:
        return "".join(line.removeprefix(CONSOLE_PROMPT) + "\n"
                       for line in self.shown if line.startswith(CONSOLE_PROMPT))

    def shows(self, output: str) -> bool:
        pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + " *\n"
                          for line in "\n".join(self.shown).rstrip().splitlines())
        return not pattern or bool(re.fullmatch(rf"\n*{pattern}\n*", output))


def commands_in(block: str) -> list[Command]:
    commands: list[Command] = []
    has_prompt = False
    for line in block.replace("\\\n", "").splitlines():
        if line.startswith(PROMPT):
            has_prompt = True
            commands.append(Command(line.removeprefix(PROMPT), []))
        elif has_prompt:
            commands[-1].shown.append(line.rstrip())
        elif PROGRAM.match(line):
            commands.append(Command(line, []))
    return commands


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text()
        self.prose = CODE.sub("", self.text)
        self.blocks = [found["fenced"] or textwrap.dedent(found["indented"] or "")
                       for found in CODE.finditer(self.text)
                       if found["language"] not in WINDOWS_SHELLS]

    def fenced_as(self, language: str) -> list[str]:
        return [found["fenced"] for found in CODE.finditer(self.text)
                if found["language"] == language]

    def commands(self) -> list[Command]:
        return [command for block in self.blocks for command in commands_in(block)]

    def models(self) -> dict[str, str]:
        return {name[1]: block for block in self.blocks
                if (name := re.match(r"[;*] (\w+\.gps)\b", block))}

    def data_files(self) -> dict[str, str]:
        return dict(re.findall(r"`(\w+\.csv)`:\n\n```csv\n(.*?)```", self.text, re.DOTALL))

    def quotations(self) -> list[str]:
        return re.findall(r"`([^`]+)`", self.prose)

    def links(self) -> list[str]:
        """Those within the project."""
        return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", self.prose))

    def anchors(self) -> set[str]:
        """As GitHub makes them."""
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
                for heading in re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)}


def pages() -> list[Page]:
    return [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])]
