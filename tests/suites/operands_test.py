"""The rules among a statement's operands, those of a FUNCTION's points, and limits at run time."""
import re

from tests.harness.support import ROOT, CommandTest

DIALECTS = ["world", "pc", "classic", "h"]
ALL, MINUTEMAN, IBM, OLDER = DIALECTS, DIALECTS[:2], DIALECTS[2:], DIALECTS[1:]
WORLD = DIALECTS[:1]

MODEL = """\
Odds   FUNCTION   RN1,D2
.5,1/1,2
Keen   BVARIABLE  1
       GENERATE   10
       ASSIGN     1,1
{}
Out    TERMINATE  1
"""

# A statement with | between its lines, the dialects, and a part of the message.
REFUSED = [
    (" ALTER 1,ALL,1,5,,7", ALL, "needs operand E"),
    (" ALTER G 1,ALL,1,5", ALL, "needs operand E"),
    (" ALTER MIN 1,ALL,1,5,2,7", ALL, "takes no operand F"),
    (" ALTER 1,ALL,1,5,2", MINUTEMAN, "needs operand F"),
    (" COUNT L 1,1,2,3", ALL, "needs operand E"),
    (" COUNT L 1,1,2,,Q", ALL, "needs operand D"),
    (" FUNAVAIL 1,RE", ALL, "needs operand C"),
    (" FUNAVAIL 1,,,,,,RE", ALL, "needs operand H"),
    (" FUNAVAIL 1,,,,,,,Out", ALL, "needs RE in operand G"),
    (" FUNAVAIL 1,,,,,,CO,Out", ALL, "needs RE in operand G"),
    (" GATE M Out", ALL, "not this TERMINATE"),
    (" GENERATE ,,5", MINUTEMAN, "needs an interval"),
    (" PREEMPT 1,PR,,,RE", ALL, "needs operand C"),
    (" STOP OFF", MINUTEMAN, "as in STOP ,,OFF"),
    (" REMOVE G 1,,7", ALL, "takes no operator"),
    (" REMOVE 1,2,7", ALL, "takes no operand B"),
    (" REMOVE 1,,7,1", ALL, "takes no operand D"),
    (" REMOVE 1,,7,,5", ALL, "takes no operand E"),
    (" REMOVE MAX 1,ALL,,1,5", ALL, "takes no operand E"),
    (" REMOVE 1,ALL,,,5", ALL, "needs operand D"),
    (" REMOVE MIN 1,1", ALL, "needs operand D"),
    (" REMOVE 1,ALL,,1", MINUTEMAN, "needs operand E"),
    (" SCAN MIN 1,1,5,1,2", ALL, "takes no operand C"),
    (" SCAN 1,,5,1,2", ALL, "needs operand B"),
    (" SCAN MAX 1,,,1,2", ALL, "needs operand B"),
    (" SCAN 1,1,5,1", ALL, "needs operand E"),
    (" SCAN 1,1,5,,2", ALL, "needs operand D"),
    (" SELECT MIN 1,1,2", ALL, "needs operand E"),
    (" SELECT E 1,1,2,,Q", ALL, "needs operand D"),
    (" TRANSFER FN,,1", ALL, "needs operand B"),
    (" TRANSFER P,,1", ALL, "needs operand B"),
    (" TRANSFER SBR,Out", ALL, "needs operand C"),
    (" UNLINK 1,Out,1,BACK,5", ALL, "takes no operand E"),
    (" UNLINK 1,Out,1,BV$Keen,0", ALL, "takes no operand E"),
    (" UNLINK G 1,Out,1,BACK", ALL, "takes no operator"),
    (" UNLINK NE 1,Out,1,BV$Keen", ALL, "takes no operator"),
    (" UNLINK G 1,Out,ALL,,99", ALL, "needs operand D"),
    (" UNLINK G 1,Out,ALL", ALL, "needs operand D"),
    (" UNLINK G 1,Out,ALL,1", WORLD, "needs operand E"),
    (" CLEAR OFF,ON", ALL, "only one of"),
    (" EXIT 2", WORLD, "not an exit status"),
    (" INITIAL LS1,UNSPECIFIED", ALL, "cannot make a logic switch"),
    (" INITIAL LR1", IBM, "cannot set LR"),
    ("Level INTEGRATE 1,5", WORLD, "needs operand C"),
    ("Level INTEGRATE 1,,Out", WORLD, "needs operand B"),
    ("Level INTEGRATE 1,,,5", WORLD, "needs operand E"),
    ("Level INTEGRATE 1,,,,Out", WORLD, "needs operand D"),
    ("Tab TABLE RT,0,1,5", ALL, "needs operand E"),
    ("Tab TABLE M1,0,5,1,20", MINUTEMAN, "takes no operand E"),
    ("Tab TABLE M1+,0,1,5", ALL, "takes no +"),
    ("Tab TABLE IA-,0,1,5", ALL, "takes no -"),
    ("Kind FUNCTION RN1,D2|30,1/100,2", WORLD, "between 0 and 1"),
    ("Kind FUNCTION RN1,C2|-1,1/1,2", WORLD, "between 0 and 1"),
    ("Kind FUNCTION RN1,C2|0,1/999,2", WORLD, "between 0 and 1"),
    ("Kind FUNCTION RN1,C2|.2,1/1,2", WORLD, "start at the probability 0"),
    ("Kind FUNCTION RN1,D2|.3,1/.7,2", WORLD, "must be 1"),
    ("Kind FUNCTION RN1,E2|.3,Q1/.999,Q2", WORLD, "must be 1"),
    ("Kind FUNCTION P1,L2|10,1/20,2", ALL, "this is point 1"),
    ("Kind FUNCTION P1,M2|1,Q1/3,Q2", ALL, "this is point 2"),
    ("Kind FUNCTION P1,C2|0,X1/5,2", ALL, "no SNA for y"),
]

WARNED = [
    (" ADVANCE ,FN$Odds", ALL, "multiplies 0"),
    (" TERMINATE| GENERATE ,FN$Odds,,5", ALL, "multiplies 0"),
    (" COUNT MIN 1,1,2,3,Q", ALL, "ignores operand D"),
    (" COUNT NU 1,1,2,,F", ALL, "ignores operand E"),
    (" SELECT MAX 1,1,2,3,Q", ALL, "ignores operand D"),
    (" SELECT NU 1,1,2,Out", ALL, "ignores operand D"),
    (" SELECT NU 1,1,2,,F", ALL, "ignores operand E"),
    (" FUNAVAIL 1,CO,,2", MINUTEMAN, "ignores operand D"),
    (" LINK 1,2", ALL, "is FIFO"),
    (" LINK 1,Rank", ALL, "is FIFO"),
    (" TRANSFER ,Out,Out", ALL, "ignores operand C"),
    (" TRANSFER BOTH,Out,Out,2", ALL, "ignores operand D"),
    (" TRANSFER ALL,Out,,2", ALL, "ignores operand D"),
    (" TRANSFER .5", ALL, "no block to choose"),
    (" TRANSFER PICK", ALL, "no block to choose"),
    ("Grid MATRIX 2,3,4", ALL, "ignores operand A"),
    (' REPORT "a.rep"', MINUTEMAN, "has no effect"),
    (' REPORT "a.rep",NOW', MINUTEMAN, "ignores operand A"),
    (" START 10,,2", MINUTEMAN, "ignores operand C"),
    ("Tab TABLE M1,0,5,1,20", IBM, "ignores operand E"),
    ("Kind FUNCTION RN1,D2|30,1/100,2", OLDER, "between 0 and 1"),
    ("Kind FUNCTION RN1,D2|.3,1/.7,2", OLDER, "must be 1"),
    ("Two EQU 2|Kind FUNCTION P1,M2|1,Q1/Two,Q2", WORLD, "takes it to be 2"),
]

SOUND = [
    (" ALTER 1,2,PR,5| ALTER MAX 1,1,1,5,PR| ALTER L 1,ALL,1,5,1,7,Out", ALL),
    (" REMOVE 1| REMOVE 1,2| REMOVE 2,,7,,,Out| REMOVE MIN 1,1,,1| REMOVE 1,,,PR,0", ALL),
    (" SCAN 1,,,1,2| SCAN G 1,1,,1,2| SCAN MIN 1,PR,,1,2| SCAN 1,1,5,,,Out", ALL),
    (" UNLINK 1,Out,1,BACK| UNLINK 1,Out,1,BV$Keen| UNLINK 1,Out,1,1| UNLINK L 1,Out,,1,5", ALL),
    (" UNLINK G 1,Out,ALL,1", OLDER),
    (" LINK 1,P1,On|On LINK 1,PR,Out", ALL),
    (" FUNAVAIL 1,CO,Out,2,RE,,RE,Out| SELECT NU 1,1,2,,,Out| COUNT MAX 1,1,2,,Q", ALL),
    (" TRANSFER ALL,On,Out,2|On MATCH On| GATE NM On", ALL),
    (" START 10,,0,1", ALL),
    (" START 10,,2", IBM),
    (" EXIT -1", WORLD),
    ("Kind FUNCTION RN1,C3|0,0/.5,1/.9998,8", ALL),
    ("Kind FUNCTION RN1,D3|0,0/.5,1/1.0,8", ALL),
    ("Kind FUNCTION RN1,D2|.5,1/.999,2", OLDER),
    ("Kind FUNCTION (RN1),D2|299,1/999,2", WORLD),
]

# What follows the definitions of a model whose savevalue 1 is -1, and a part of the message.
STOPS = [
    (" UNLINK 1,Out,X1", "a limit cannot be negative"),
    (" REMOVE 1,(X1-1)", "a limit cannot be negative"),
    (" ALTER 1,X1,1,5", "a limit cannot be negative"),
    (" TERMINATE| GENERATE 5,,,X1", "a limit cannot be negative"),
    ("Share EQU 30|Kind FUNCTION RN1,D2|Share,1/(Share+70),2", "between 0 and 1"),
    ("Share EQU .7|Kind FUNCTION RN1,D2|.3,1/Share,2", "must be 1"),
    (" INITIAL X2,UNSPECIFIED| SAVEVALUE 3+,X2", "UNSPECIFIED"),
    (" INITIAL X2,UNSPECIFIED| SAVEVALUE 3,X2| ASSIGN 1,X3", "savevalue 3 is UNSPECIFIED"),
]


class Operands(CommandTest):
    def check(self, statement: str, dialect: str, status: int = 0) -> str:
        self.write("m.gps", MODEL.format(statement.replace("|", "\n")))
        return self.gpssc("check", "m.gps", "--dialect", dialect, "-Wno-all", "-Wignored-operand",
                          "-Wprobabilities", status=status).stderr

    def assert_sole_messages(self, cases: list[tuple[str, list[str], str]], kind: str) -> None:
        for statement, dialects, text in cases:
            for dialect in dialects:
                with self.subTest(statement, dialect=dialect):
                    messages = self.check(statement, dialect, int(kind == "error"))
                    self.assertEqual(re.findall(r"^m.gps:\d+:\d+: (\w+):", messages, re.M), [kind])
                    self.assertIn(text, messages)

    def test_refused(self) -> None:
        self.assert_sole_messages(REFUSED, "error")

    def test_warned(self) -> None:
        self.assert_sole_messages(WARNED, "warning")

    def test_sound(self) -> None:
        for statement, dialects in SOUND:
            for dialect in dialects:
                with self.subTest(statement, dialect=dialect):
                    self.assertEqual(self.check(statement, dialect), "")

    def test_an_operand_that_a_blank_has_moved_draws_one_warning(self) -> None:
        self.write("m.gps", MODEL.format(" TRANSFER , Out"))
        messages = self.gpssc("check", "m.gps", "--compat").stderr
        self.assertEqual(re.findall(r"\[-W(.*)\]", messages), ["skipped-operand"])

    def test_every_rule_has_a_case(self) -> None:
        tables = ROOT / "runtime/language"
        rules = [(verb, text) for table in ("blocks", "commands")
                 for verb, row in re.findall(r"^GP_\w+\((\w+),(.*(?:\n .*)*)",
                                             (tables / f"{table}.def").read_text(), re.M)
                 for text in re.findall(r'(?:REFUSED|IGNORED)\(\w+, ".*?", "(.*)"\)', row)]
        messages = "".join(self.check(statement, dialects[0], status)
                           for cases, status in [(REFUSED, 1), (WARNED, 0)]
                           for statement, dialects, _ in cases)
        self.assertTrue(rules)
        for verb, text in rules:
            self.assertIn(f"this {verb} {text}", messages)

    def test_stops(self) -> None:
        for statement, text in STOPS:
            with self.subTest(statement):
                body = statement.replace("|", "\n")
                self.write("m.gps", " INITIAL X1,-1\n" + MODEL.format(body) + " START 1\n")
                self.assertIn(text, self.gpssc("run", "-O0", "m.gps", status=3).stderr)
