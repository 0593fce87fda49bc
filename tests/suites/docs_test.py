"""The manual tells the truth: its commands run, its links resolve, and it leaves no option out.

tests/harness/pages.py says how a page shows a command. A page's commands run in turn, in a
folder that holds the examples, and also examples/ and build/gpssc as the checkout does.
"""
import re
import shutil
import unittest
from functools import cache

from tests.harness.pages import Command, Page, commands_in, pages
from tests.harness.support import ROOT, CommandTest, execute, gpssc_path

EXAMPLES = ROOT / "examples"
MAKEFILES = "".join(path.read_text() for pattern in ("Makefile", "*/*.mk", "*/*/*.mk")
                    for path in ROOT.glob(pattern))
# These are not run. Their options, make's targets and Python's modules must still exist.
NOT_RUN = {
    r"\bmake\b": "builds, installs, or is this suite",
    r"^(sudo|apt|apt-get|git clone|cd|wsl|man) ": "fetches or installs, or needs that done",
    r"^python3 -m tests\.": "is a test or a benchmark itself",
    r"\b(sbatch|srun|mpirun)\b": "needs a cluster; experiment_test.py stands in for one",
}
# These would take too long as they are printed.
SHORTENED = {r"--start 1e\d+": "--start 1000"}
OPTION = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]*|-W[a-zA-Z=-]+|-O0|-o)(?![\w-])")


@cache
def compiler_help() -> str:
    return execute(ROOT, gpssc_path(), "--help").stdout


def listed_under(heading: str) -> list[str]:
    section = compiler_help().split(f"\n{heading}:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (\S+)", section, re.MULTILINE)


@cache
def known_options() -> set[str]:
    return {option.replace("NAME", name) for option in OPTION.findall(compiler_help())
            for name in [*listed_under("Warnings"), "all", "NAME"]}


def unknown_words(line: str) -> list[str]:
    """The options, targets and modules in a command that do not exist."""
    unknown = [option for words in re.findall(r"(?:gpssc|\./\w+) ([^|;&]*)", line)
               for option in OPTION.findall(words) if option not in known_options()]
    unknown += [word for words in re.findall(r"(?:^|&& |sudo )make ([^|;&#']*)", line)
                for word in words.split()
                if word.isalpha() and not re.search(rf"^(\w+ )*{word}( \w+)*:", MAKEFILES, re.M)]
    return unknown + [module for module in re.findall(r"python3 -m (tests\S+)", line)
                      if not (ROOT / f"{module.replace('.', '/')}.py").exists()]


class Reader(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLES, self.folder / "examples")
        (self.folder / "build").mkdir()
        (self.folder / "build/gpssc").symlink_to(gpssc_path().resolve())
        # Stands in for the browser of --open.
        self.write("build/xdg-open", '#!/bin/sh\ntest -s "$1"\n').chmod(0o755)

    def try_out(self, command: Command) -> None:
        line = command.line
        self.assertEqual(unknown_words(line), [], line)
        if any(re.search(pattern, line) for pattern in NOT_RUN):
            return
        for pattern, shorter in SHORTENED.items():
            line = re.sub(pattern, shorter, line)
        script = f'PATH="$PWD/build:$PATH"; exec 2>&1 < "$0"\n{line}'
        run = execute(self.folder, "bash", "-o", "pipefail", "-c", script,
                      self.write("typed", command.typed()))
        should_fail = any("error: " in shown for shown in command.shown)
        self.assertEqual(run.status != 0, should_fail, f"{line}\n{run.stdout}")
        self.assertTrue(command.shows(run.stdout), f"{line}\nprints instead:\n{run.stdout}")


class PageCommands(Reader):
    page: Page

    def id(self) -> str:
        return f"{__name__}.{self.page.path.relative_to(ROOT)}"

    def follow(self) -> None:
        for name, text in (self.page.models() | self.page.data_files()).items():
            self.write(name, text)
        for command in self.page.commands():
            self.try_out(command)


class Examples(Reader):
    def test_each_is_listed(self) -> None:
        links = Page(ROOT / "docs/guides/examples.md").links()
        for example in EXAMPLES.iterdir():
            self.assertIn(f"../../examples/{example.name}", links)

    def test_the_pages_that_they_name_exist(self) -> None:
        named = {name for example in EXAMPLES.iterdir()
                 for name in re.findall(r"\bdocs/\S+\.md", example.read_text())}
        self.assertIn("docs/guides/studies.md", named)
        self.assertEqual([name for name in named if not (ROOT / name).exists()], [])

    def test_none_draws_a_warning(self) -> None:
        for model in EXAMPLES.glob("*.gps"):
            self.assertEqual(self.gpssc("check", model).stderr, "")

    def test_the_commands_in_their_comments(self) -> None:
        for model in EXAMPLES.glob("*.gps"):
            comments = re.findall(r"^[;*] {3}(.*)", model.read_text(), re.MULTILINE)
            for command in commands_in("\n".join(comments)):
                line = re.sub(r" --precision \S+", "", command.line)
                self.try_out(Command(line.replace("--sweep", "--replications 2 --sweep"), []))


class Reference(CommandTest):
    def test_every_command_and_option_is_documented(self) -> None:
        self.gpssc("build", EXAMPLES / "barber.gps")
        helps = compiler_help() + self.execute("./barber", "--help").stdout
        quoted = " ".join(Page(ROOT / "docs/reference/command-line.md").quotations())
        self.assertEqual(set(OPTION.findall(helps)) - set(OPTION.findall(quoted)), set())
        for command in listed_under("Commands"):
            self.assertIn(f"gpssc {command} ", quoted)

    def test_every_warning_is_documented(self) -> None:
        quoted = {text.removeprefix("-W") for page in pages() for text in page.quotations()}
        self.assertEqual(set(listed_under("Warnings")) - quoted, set())

    def test_options_in_prose_exist(self) -> None:
        lines = [f"gpssc {text}" if text.startswith("--") else text
                 for page in pages() for text in page.quotations()]
        self.assertEqual([line for line in lines if unknown_words(line)], [])

    def test_links_resolve(self) -> None:
        broken = []
        for page in pages():
            for link in page.links():
                name, _, anchor = link.partition("#")
                target = page.path.parent / name if name else page.path
                if not target.exists() or anchor and anchor not in Page(target).anchors():
                    broken.append(f"{page.path.relative_to(ROOT)}: {link}")
        self.assertFalse(broken, "\n".join(broken))

    def test_the_readme_lists_every_page(self) -> None:
        listed = {ROOT / link.partition("#")[0] for link in Page(ROOT / "README.md").links()}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - listed, set())


def load_tests(_loader: object, suite: unittest.TestSuite, _pattern: object) -> unittest.TestSuite:
    """Adds a test for each page that shows commands."""
    for page in filter(Page.commands, pages()):
        test = PageCommands("follow")
        test.page = page
        suite.addTest(test)
    return suite
