"""What analysis finds, as `gpssc facts` prints it; and that each verb's row is whole."""
import re

from tests.harness.support import ROOT, CommandTest


class Facts(CommandTest):
    def facts(self, model: str, *options: str) -> list[str]:
        return self.gpssc("facts", self.write("model.gps", model), *options).stdout.splitlines()

    def blocks_with(self, word: str, model: str, *options: str) -> list[int]:
        return [int(line.split()[0]) for line in self.facts(model, *options)
                if line[0].isdigit() and word in line.split()]

    def test_entries_are_where_a_transaction_comes_off_a_chain_or_goes_back(self) -> None:
        model = ("GENERATE 2\nASSIGN 1,3\nBack QUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 1\n"
                 "RELEASE Desk\nLOOP 1,Back\nTERMINATE 1\nSTART 1\n")
        self.assertEqual(self.blocks_with("entry", model), [1, 3, 5, 7])
        self.assertEqual(self.blocks_with("resumes", model), [1, 5, 7])
        # Under the rescan, a waiter tries its SEIZE again.
        self.assertEqual(self.blocks_with("resumes", model, "--dialect", "classic"), [1, 4, 5, 7])
        self.assertEqual(self.blocks_with("entry", model.replace("1,Back", "1,P1")),
                         list(range(1, 10)))

    def test_a_parameter_is_sure_where_every_path_has_assigned_it(self) -> None:
        model = ("GENERATE 1\nASSIGN 1,1\nTRANSFER .5,,Join\nMARK 2\nSPLIT 1,Copy\nJoin QUEUE P1\n"
                 "UNLINK Line,Out,1\nLINK Line,FIFO\nCopy ADVANCE P2\nOut TERMINATE 1\nSTART 1\n")
        self.assertEqual(self.blocks_with("has-1", model), [3, 4, 5, 6, 7, 8, 9])
        self.assertEqual(self.blocks_with("has-2", model), [5, 9])
        self.assertEqual(self.blocks_with("has-2", model.replace(".5,,Join", "P,1")), [])
        self.assertEqual(self.blocks_with("has-1", model, "-O0"), [])

    def test_an_operand_is_steady_unless_a_transaction_can_change_it(self) -> None:
        model = ("Mean EQU 4\nHalf VARIABLE X$Rate/2\nGENERATE (Mean/2)\nADVANCE V$Half\n"
                 "ADVANCE (X$Done+1)\nADVANCE (RN1/Mean)\nSAVEVALUE Done+,1\nTERMINATE 1\n"
                 "START 1\n")
        self.assertEqual(self.blocks_with("steady-A", model), [1, 2])
        self.assertEqual(self.blocks_with("steady-A", model.replace("Done+", "P1+")), [1])
        self.assertEqual(self.blocks_with("steady-A", model + "PROCEDURE Set() Mean = 2;\n"), [2])

    def test_each_kind_of_exit(self) -> None:
        lines = self.facts("GENERATE 1\nSPLIT 1,Copy\nUNLINK Line,Out,1,,,Out\nLINK Line,FIFO\n"
                           "Copy TEST E 1,1,Out\nOut TERMINATE 1\nMARK\nTERMINATE\nSTART 1\n")
        self.assertEqual([re.findall(r"\w+:\w+", line) for line in lines if line[0].isdigit()][:6],
                         [["to:2"], ["to:3", "copies:5"], ["to:4", "sends:6", "to:6"], [],
                          ["to:6", "to:6"], []])
        self.assertIn("7 MARK unreachable begins-stretch to:8", lines)

    def test_waiters_are_alike_unless_the_test_reads_them(self) -> None:
        model = ("Own BVARIABLE P1>X$Level\nGENERATE 1\nASSIGN 1,1\nTEST G X$Level,(Sqr(4))\n"
                 "TEST E BV$Own,1\nTEST G X$Level,(Uniform(1,0,1))\nTERMINATE 1\nSTART 1\n")
        self.assertEqual(self.blocks_with("refuses-alike", model), [3])

    def test_only_a_block_that_wakes_others_can_be_outranked(self) -> None:
        model = "GENERATE 1,,,,2\nSEIZE Desk\nADVANCE 1\nRELEASE Desk\nTERMINATE 1\nSTART 1\n"
        self.assertEqual(self.blocks_with("may-be-outranked", model), [1, 4])
        self.assertEqual(self.blocks_with("may-be-outranked", model.replace(",,,,2", "")), [])

    def test_what_may_call_itself(self) -> None:
        lines = self.facts("Twice VARIABLE 2#V$Once\nOnce VARIABLE Abs(3)\nSHOW V$Twice\n")
        self.assertEqual(lines[-2:], ["line 1 VARIABLE calls-model", "line 2 VARIABLE"])

    def test_every_operand_that_names_a_block_has_an_exit(self) -> None:
        table = (ROOT / "runtime/language/blocks.def").read_text()
        rows = re.findall(r'^GP_BLOCK\((\w+), \w+, "[^"]*", "([^"]*)".*\n(.*)', table, re.MULTILINE)
        self.assertGreater(len(rows), 60)
        for verb, operands, behaviour in rows:
            named = {"ABCDEFGH"[i] for i, word in enumerate(operands.split()) if "block" in word}
            if "BY_MODE" not in behaviour:
                self.assertLessEqual(named, set(re.findall(r"[A-Z]S\(([A-H])\b", behaviour)), verb)
