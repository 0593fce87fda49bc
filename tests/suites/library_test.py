"""What a model cannot say of itself: the files that it leaves, its memory, and run-time text."""
import re
import unittest

from tests.harness.support import ROOT, CommandTest, Run

APPENDER = """
PROCEDURE Append() BEGIN
    Open(2, "orders.txt");
    Open(1, Read(2));
    Seek(1, 1000);
    IF (Read(2)) THEN Write(1, "added");
    RETURN Close(1);
END;
       INCLUDE "part.txt"
       GENERATE 1
       PLUS (Append())
       TERMINATE 1
       START 1,NP
"""

OBEDIENT = """
Rate   EQU 2.5
Room   STORAGE 3
Grid   MATRIX ,2,2
Twice  VARIABLE 2#Rate
PROCEDURE Double(Given) RETURN 2 # Given;
EXPERIMENT Try() BEGIN
    DoCommand("START 2,NP");
    Open(1, "command.txt");
    DoCommand(Read(1));
END;
       GENERATE 10
Join   QUEUE Line
       ENTER Room
       ADVANCE 4
       LEAVE Room
       DEPART Line
       MSAVEVALUE Grid+,2,1,7
       TERMINATE 1
Never  SEIZE Idle
       TERMINATE
       CONDUCT Try()
"""


class DataFiles(CommandTest):
    """The working directory is work/, beside the model's folder and one that is neither."""

    def setUp(self) -> None:
        super().setUp()
        self.model = self.write("model/append.gps", APPENDER)
        self.part = self.write("model/part.txt", "Unused EQU 1\n")
        self.outside = self.write("other/data.txt", "kept\n")
        self.folder /= "work"
        self.folder.mkdir()

    def append(self, name: str, *options: str, writes: int = 1, status: int = 0) -> Run:
        self.write("../model/orders.txt", f"{name}\n{writes}\n")
        return self.gpssc("run", self.model, *options, status=status)

    def test_where_and_when_files_are_written(self) -> None:
        self.append("new.txt", writes=0)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.append("new.txt")
        self.append("C:\\Models\\NEW.TXT")
        self.assertEqual([path.read_bytes() for path in self.folder.iterdir()], [b"added\n" * 2])

        beside = self.write("../model/data/old.txt", b"one\r\ntwo")
        self.append("data\\old.txt", writes=0)
        self.assertEqual(beside.read_bytes(), b"one\r\ntwo")
        self.append("data\\old.txt")
        self.assertEqual(beside.read_bytes(), b"one\r\ntwo\r\nadded\r\n")

        wide = self.write("wide.txt", "one\n".encode("utf-16"))
        self.assertIn("UTF-16", self.append("wide.txt", status=3).stderr)
        self.assertEqual(wide.read_text("utf-16"), "one\n")
        self.assertIn("cannot write", self.append("absent/new.txt", status=4).stderr)

    def test_each_replication_writes_its_own(self) -> None:
        shared = self.write("out.txt", "old\n")
        self.append("out.txt", "--replications=3", "--metric=AC1")
        self.assertEqual(shared.read_text(), "old\n")
        self.assertEqual([path.read_text() for path in self.folder.glob("out.*.txt")],
                         ["added\n"] * 3)

    def test_confinement(self) -> None:
        (self.folder / "link.txt").symlink_to(self.outside)
        (self.folder / "door").symlink_to(self.outside.parent)
        for name in "../other/data.txt", str(self.outside), "link.txt", "door/new.txt":
            self.assertIn("--allow-folder", self.append(name, status=3).stderr)
        self.write(".settings/old", "")
        for name in ".profile", ".settings/old":
            self.assertIn("hidden", self.append(name, status=3).stderr)
        for name in "append.gps", "../model/part.txt":
            self.assertIn("own source", self.append(name, status=3).stderr)
        self.assertEqual(self.model.read_text(), APPENDER)
        self.assertEqual([path.read_text() for path in self.outside.parent.iterdir()], ["kept\n"])

        self.append("link.txt", "--allow-folder=../other")
        self.assertEqual(self.outside.read_text(), "kept\nadded\n")

    def test_logical_files(self) -> None:
        def run(path: str, status: int) -> Run:
            text = (f" OUT FILEDEF '{path}'\n GENERATE 1\n BPUTPIC FILE=OUT,(AC1)\n0 at **.*\n"
                    " TERMINATE 1\n START 2,NP\n END\n")
            return self.gpssc("run", self.write("log.gps", text), status=status)

        log = self.write("log.txt", "replaced\n")
        run("log.txt", status=0)
        self.assertEqual(log.read_text(), "0 at  1.0\n0 at  2.0\n")
        self.assertIn("--allow-folder", run("../other/data.txt", status=3).stderr)
        self.assertEqual(self.outside.read_text(), "kept\n")


class RunTimeText(CommandTest):
    """The command comes at time 24, after two transactions have stayed 4 each."""

    def setUp(self) -> None:
        super().setUp()
        self.gpssc("build", self.write("model.gps", OBEDIENT), "-o", "model")

    def obey(self, command: str, status: int = 0) -> Run:
        self.write("command.txt", command)
        return self.execute("./model", status=status)

    def test_expressions(self) -> None:
        for expression, value in [
                ("2+3#4-1", "13"), ("2^3^2", "512"), ("-2^2", "4"), ("7/2", "3.5"), ("7\\2", "3"),
                ("1+7@2#2", "4"), ("10-4-3", "3"), ("2*3", "6"), ("1<2=1", "1"), ("1/=1", "0"),
                ("1|0&0", "1"), ("2'GE'2'AND''NOT'0", "1"), (".5E1", "5"), ('"a""b"', 'a"b'),
                ("ac1", "24"), ("qt$line", "4"), ("QC(Line)", "2"), ("R$Room", "3"),
                ("N$Join+N1", "4"), ("V$Twice", "5"), ("MX$Grid(2,1)+Grid[1+1,1]", "28"),
                ("FV$Idle+FC$Idle+X9", "1"), ("Double(Rate)", "5"), ("SQR(Length(1234))", "2"),
                ("DUniform(1,6,6)", "6"), ("DataType(Idle)", "UNSPECIFIED"),
                ("+".join(["1"] * 20000), "20000")]:
            self.assertIn(f'"{value}"', self.obey(f"SHOW String({expression})").stdout)

    def test_mistakes(self) -> None:
        for command, message in [
                ("SHOW QT$Lime", "no name LIME; did you mean LINE?"),
                ("SHOW Doubel(1)", "did you mean DOUBLE?"), ("STRAT 1", "did you mean START?"),
                ("SHOW Double(1,2)", "takes 1 argument, not 2"), ("SHOW Try()", "only CONDUCT"),
                ("SHOW (1", "')' is missing"), ("SHOW 1+", "a value is missing"),
                ("SHOW 1 2", "'2' is not expected"), ('SHOW "a', "no closing quote"),
                ("SHOW 1/0", "division by zero"),
                ("SHOW Normal(1,0,-1)", "NORMAL cannot draw with 0, -1: deviation must be"),
                ('SHOW Copies("ab",1E9)', "a string may hold at most"),
                ("SHOW " + "(" * 10000, "nested at most"), ("SHOW 2" + "^2" * 10000, "nested"),
                ("START", "needs operand A"), ("STORAGE 2", "needs a label"),
                ("Join EQU 1", "block's label"), ("INITIAL Q1,2", "INITIAL sets only"),
                ("CONDUCT Try()", "cannot CONDUCT another"),
                ("ADVANCE 1", "ADVANCE must be compiled"),
                ("Cost VARIABLE 1", "VARIABLE must be compiled"),
                ("Gap FUNCTION RN1,D1", "FUNCTION must be compiled"),
                ("Times TABLE M1,0,1,5", "TABLE must be compiled"),
                ("PROCEDURE Other() RETURN 1;", "PROCEDURE must be compiled")]:
            self.assertIn(message, self.obey(command, status=3).stderr)


class Strings(CommandTest):
    def test_a_long_run_does_not_grow(self) -> None:
        """Each of the three loops makes 200 MB of strings."""
        model = self.write("model.gps", """
PROCEDURE Loop_(Left_) WHILE (Left_ > 0) DO Left_ = Left_ - Length(Copies("x", 1000)) / 1000;
PROCEDURE Jump(Left_) BEGIN
    Again: Left_ = Left_ - Length(Copies("x", 1000)) / 1000;
    IF (Left_ > 0) THEN GOTO Again;
END;
       SHOW Loop_(200000) + Jump(200000)
       GENERATE 1
       ASSIGN 1,(Copies("x",1000))
       TERMINATE 1
       START 200000,NP
""")
        self.gpssc("build", model, "-o", "model")
        self.env["ASAN_OPTIONS"] = "quarantine_size_mb=1"
        report = self.execute("./model", "--stats").stderr
        megabytes = re.search(r"([\d.]+) Mi?B", report)
        assert megabytes, report
        self.assertLess(float(megabytes[1]), 100)


class Documentation(unittest.TestCase):
    def test_every_procedure_is_listed(self) -> None:
        table = (ROOT / "runtime/language/procedures.def").read_text()
        page = (ROOT / "docs/reference/plus.md").read_text().partition("## Experiments")[2].upper()
        listed = re.findall(r"`(\w+)\(", "".join(re.findall(r"^\|[^|]*", page, re.MULTILINE)))
        self.assertEqual(set(listed), set(re.findall(r'^GP_PROCEDURE\("(\w+)"', table, re.M)))
