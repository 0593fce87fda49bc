"""The pages on the dialects say what is so."""
import re

from tests.harness.report import reports
from tests.harness.support import ROOT, CommandTest

RULE_COUNT = 43


class Pages(CommandTest):
    def test_one_model_in_four_dialects(self) -> None:
        page = (ROOT / "docs/reference/dialects.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| `X\$(\w+)` \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|", page, re.M)
        self.assertEqual(len(rows), 3)
        for column, dialect in enumerate(["world", "classic", "pc", "h"], 1):
            run = self.gpssc("run", ROOT / "examples/four_dialects.gps", "--dialect", dialect)
            [report] = reports(run.stdout)
            for row in rows:
                self.assertEqual(float(report[f"SAVEVALUE {row[0].upper()} value"]),
                                 float(row[column]), f"{row[0]} in {dialect}")

    def test_every_founding_rule_names_its_test(self) -> None:
        page = (ROOT / "docs/reference/dialects.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| (\d+) \| .*? \| (.*?) \|", page, re.MULTILINE)
        self.assertEqual([int(number) for number, _ in rows], list(range(1, RULE_COUNT + 1)))
        named = {name for _, names in rows for name in names.split(", ")}
        self.assertEqual(named, {path.stem for path in ROOT.glob("tests/models/founding/*.gps")})


class Readings(CommandTest):
    def report(self, model: str, *options: str) -> dict[str, str]:
        self.write("m.gps", model.replace("|", "\n") + "\n")
        return reports(self.gpssc("run", "m.gps", *options).stdout)[0]

    def test_a_comma_and_a_blank_skip_an_operand_only_with_compat(self) -> None:
        model = ("GENERATE 30, 0, 5|TRANSFER , Past|ADVANCE 0|Past SAVEVALUE Last,AC1|"
                 "TERMINATE 1|START 2")
        # The first comes at 5, and the second 30 later.
        meant = self.report(model)
        self.assertEqual((meant["BLOCK 3 entries"], meant["SAVEVALUE LAST value"]), ("0", "35.000"))
        # The 7 is the offset, and the TRANSFER has no operand B.
        original = self.report(model.replace("30, 0, 5", "30, 7"), "--compat")
        self.assertEqual((original["BLOCK 3 entries"], original["SAVEVALUE LAST value"]),
                         ("2", "37.000"))

    def test_a_lone_label_in_transfer_goes_straight_on_with_compat(self) -> None:
        report = self.report("GENERATE 3|TRANSFER Past|ADVANCE 0|Past TERMINATE 1|START 5",
                             "--compat")
        self.assertEqual(report["BLOCK 3 entries"], "5")
        self.assertIn("write TRANSFER ,PAST [-Wskipped-operand]",
                      self.gpssc("check", "m.gps", "--compat").stderr)

    def test_a_call_of_the_library_outweighs_a_final_end(self) -> None:
        tail = "|SAVEVALUE Last,AC1|TERMINATE 1|START 1|END"
        for head in ("GENERATE (DUniform(1,5,5)/2)",
                     "Gap VARIABLE 5 / DUniform (1,2,2)|GENERATE V$Gap"):
            self.assertEqual(self.report(head + tail)["SAVEVALUE LAST value"], "2.500")
        self.write("m.gps", " GENERATE 5,2   UNIFORM(3,7)\n TERMINATE 1\n END\n")
        self.assertIn("as dialect classic", self.gpssc("check", "m.gps").stderr)
