"""BSTORAGE: a capacity that changes during the run."""
import csv
import io

from tests.harness.support import CommandTest
from tests.suites.long_run_test import every_checkpoint

# The capacity is 1 until time 10, 3 until 20, 0 until 40, and then 2. Four jobs come at time 2 and
# take 15 each: one from 2 to 17, two from 10 to 25, and the last from 17 to 32. They keep their
# units past 20, so the capacity in force is 3 until 25, and 1 until 32. A job of two units comes at
# 5, when it could never fit, and has them from 40 to 45.
SHIFTS = """\
Desks   STORAGE   1
        GENERATE  ,,2,4
        ENTER     Desks
        ADVANCE   15
        LEAVE     Desks
        TERMINATE
        GENERATE  ,,5,1
        ENTER     Desks,2
        SAVEVALUE Admitted,AC1
        ADVANCE   5
        LEAVE     Desks,2
        TERMINATE
        GENERATE  ,,10,1
        BSTORAGE  S$Desks,3
        ADVANCE   10
        BSTORAGE  Desks,0
        SAVEVALUE Free,R$Desks
        ADVANCE   20
        SAVEVALUE Share,SR$Desks
        BSTORAGE  S$Desks,2
        ADVANCE   10
        TERMINATE 1
        START     1
"""
# Units in use and units in force, each times its time, in each period of 10.
USED = [8, 30, 20, 2, 10]
OFFERED = [10, 30, 20, 2, 20]
OWN_NAME = """\
BStorage STORAGE  2
Route   FUNCTION  RN1,D1
1,BStorage
        GENERATE  1
        QUEUE     BStorage
        ENTER     BStorage,2
        SEIZE     BStorage
        TRANSFER  FN,Route
BStorage ADVANCE
        RELEASE   BStorage
        LEAVE     BStorage,2
        DEPART    BStorage ; and its queue
        TERMINATE 1
        START     3
"""


class ShiftsTest(CommandTest):
    def rows(self, *options: str) -> list[dict[str, str]]:
        printed = self.execute("./model", "--format", "csv", *options).stdout
        return list(csv.DictReader(io.StringIO(printed)))

    def figures(self, *options: str) -> dict[tuple[str, str], str]:
        return {(row["name"], row["column"]): row["value"] for row in self.rows(*options)}

    def test_worked_example(self) -> None:
        for options in "", "-O0", "--dialect h":
            with self.subTest(options):
                self.gpssc("build", self.write("model.gps", SHIFTS), *options.split())
                figures = self.figures()
                self.assertEqual(figures["ADMITTED", "value"], "40")
                self.assertEqual(figures["FREE", "value"], "0")
                self.assertAlmostEqual(float(figures["SHARE", "value"]), 1000 * 60 / 62, delta=1)
                self.assertAlmostEqual(float(figures["DESKS", "utilization"]), 70 / 82)
                self.assertAlmostEqual(
                    float(self.figures("--warmup", "22")["DESKS", "utilization"]), 26 / 36)
                periods = self.rows("--every", "10", "--metric", "SR$Desks", "--replications", "1")
                for row, used, offered in zip(periods, USED, OFFERED, strict=True):
                    self.assertAlmostEqual(float(row["mean"]), 1000 * used / offered)
        whole = self.execute("./model", "--warmup", "22").stdout
        for checkpoint in every_checkpoint(self.folder, "./model", "--warmup", "22"):
            self.write("saved", checkpoint)
            self.assertEqual(self.execute("./model", "--resume", "saved").stdout, whole)

    def test_reset_and_other_storages(self) -> None:
        """After a RESET at time 50, nothing of the earlier capacities is left."""
        model = SHIFTS.replace("        START     1\n", """\
Fixed   STORAGE   1
        GENERATE  ,,60,1
        ENTER     Desks
        ADVANCE   10
        TERMINATE 1
        GENERATE  ,,80,1
        ENTER     Fixed,2
        TERMINATE 1
        START     1,NP
        RESET
        START     1
        START     1
""")
        run = self.gpssc("run", self.write("model.gps", model), "-O0", status=3)
        self.assertRegex(run.stdout, r"DESKS .* 0\.500 +0\.250")
        self.assertIn("asks for 2 units of storage FIXED", run.stderr)

    def test_mistakes(self) -> None:
        for operands, words in (("S$Desk,3", "DESK is not defined; did you mean DESKS?"),
                                ("3", "write `BSTORAGE S$Name,capacity`"), ("", "needs a storage")):
            self.write("model.gps", SHIFTS.replace("S$Desks,3", operands))
            self.assertIn(words, self.gpssc("check", "model.gps", status=1).stderr)

    def test_a_name_of_the_models_own(self) -> None:
        self.write("own.gps", OWN_NAME)
        self.write("other.gps", OWN_NAME.replace("BStorage", "BStoreys"))
        self.assertEqual(self.gpssc("facts", "own.gps").stdout,
                         self.gpssc("facts", "other.gps").stdout)
