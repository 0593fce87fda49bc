"""The tables of the language reference list what runtime/language/*.def defines for `world`."""
import re
import unittest

from tests.harness.support import ROOT

WORLD = re.compile(r"GP_ALL|GP_IN_WORLD|GP_MINUTEMAN|GP_FROM_WORLD")
KEYWORD = re.compile(r"\b[A-Z]+\b")


def definitions(table: str, dialects_at: int) -> list[list[str]]:
    """The fields of each row that the dialect has, without their quotes."""
    text = (ROOT / "runtime/language" / f"{table}.def").read_text(encoding="utf-8")
    rows = [[field.strip('"') for field in re.findall(r'"[^"]*"|[^,\s][^,]*', row)]
            for row in re.findall(r"^GP_\w+\((.*)[,)]$", text, re.MULTILINE)]
    return [row for row in rows if WORLD.search(row[dialects_at])]


def page(name: str) -> str:
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def entries(name: str, heading: str) -> list[str]:
    """The code in the first column of the page's tables that have this first heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)
    cells = re.findall(r"^\| (.*?) \|", "".join(tables), re.MULTILINE)
    return [code for cell in cells for code in re.findall(r"`([^`]+)`", cell)]


def forms(name: str, heading: str) -> dict[str, str]:
    """Each verb of the page, with the rest of its form. A lower-case word before it is a label."""
    return dict(re.findall(r"^(?:[a-z]+ )?([A-Z]+) ?(.*)$", "\n".join(entries(name, heading)),
                           re.MULTILINE))


class Reference(unittest.TestCase):
    def assert_operands(self, form: str, operands: str) -> None:
        """The same number of operands, and the same ones optional."""
        shown = form.split(" ")[-1].split(",") if form else []
        self.assertEqual([not operand or operand.startswith("[") for operand in shown],
                         [operand.startswith("[") for operand in operands.split()])

    def test_blocks(self) -> None:
        listed = forms("blocks", "Block")
        rows = definitions("blocks", 1)
        self.assertCountEqual(listed, [row[0] for row in rows])
        words = set(KEYWORD.findall(page("blocks")))
        for verb, _, operators, operands, *_ in rows:
            with self.subTest(verb):
                # BSTORAGE performs a command, and so its row has no operands of its own.
                self.assert_operands(listed[verb], "S n" if verb == "BSTORAGE" else operands)
                self.assertEqual(" " in listed[verb], bool(operators))
                self.assertLessEqual(set(KEYWORD.findall(f"{operators} {operands}")), words)

    def test_commands(self) -> None:
        self.assertCountEqual(forms("commands", "Command"),
                              [row[0] for row in definitions("commands", 1)])

    def test_snas(self) -> None:
        figures = re.findall(r"\b(?:SNA\(|MAIN\(\d, \w+, )(\w+), (GP_\w+)",
                             (ROOT / "runtime/language/figures.def").read_text(encoding="utf-8"))
        self.assertCountEqual([re.split(r"j", sna)[0] for sna in entries("snas", "SNA")],
                              [row[1] for row in definitions("snas", 2)] +
                              [sna for sna, dialects in figures if WORLD.search(dialects)])

    def test_procedures(self) -> None:
        called = re.findall(r"`(\w+)[(`]", page("plus") + page("plus-experiments"))
        self.assertLessEqual({row[0] for row in definitions("procedures", 2)},
                             {name.upper() for name in called})

    def test_distributions(self) -> None:
        called = {call.split("(")[0].upper() for call in entries("random-numbers", "Call")}
        self.assertLessEqual({row[0] for row in definitions("distributions", 2)}, called)
