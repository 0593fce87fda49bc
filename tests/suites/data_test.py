"""--data and --scenarios: files as they are saved, what is refused, and what the model does."""
import csv
import io
import json
import os
import re
import zlib

from tests.harness.support import CommandTest, Word
from tests.suites.long_run_test import every_checkpoint

SHAPES = """\
Rows    EQU       2
Grid    EQU       1
Grid    MATRIX    ,Rows,3
Column  MATRIX    ,3,1
Pairs   MATRIX    ,3,2
Cube    MATRIX    ,2,2,2
Late    MATRIX    ,(Rows+1),(Rows+0)
Rate    FUNCTION  X$At,C2
0,0/1,0
Stay    FUNCTION  RN1,D2
.5,0/1,0
Smooth  FUNCTION  RN2,C2
0,0/1,0
Item    FUNCTION  X$At,L1
1,1
        INITIAL   MX$Grid(1,1),99
        INITIAL   Column,99
Stays   TABLE     FN$Stay,0,1,2
        GENERATE  ,,,1
        SAVEVALUE At,1.5
        SAVEVALUE Rate,FN$Rate
        TABULATE  Stays
        TERMINATE 1
        START     1
"""
CLEAN = "1.5,20,-3\n4,1250.5,0.125\n"
GRID = [1.5, 20, -3, 4, 1250.5, 0.125]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
LABELLED = "name,a,b,c\nlathe,1.5,20,-3\nmill,4,1250.5,0.125\n"
SAVED: dict[str, str | bytes] = {
    "clean": CLEAN, "semicolons": SEMICOLONS, "tabs": SEMICOLONS.replace(";", "\t"),
    "points and semicolons": CLEAN.replace(",", ";"), "CR LF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"), "mark": "\ufeff" + CLEAN, "DOS": CLEAN + "\x1a",
    "no last end": CLEAN.strip(), "blanks": CLEAN.replace(",", " ,\u00a0"),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "quoted commas": re.sub(r"[^;\n]+", r'"\g<0>"', SEMICOLONS).replace(";", ","),
    "exponents": "15e-1,2E+1,-3.0\n+4,1.2505E3,.125\n", "labels": LABELLED,
    "title": "Times, by shift; 2024\n\n" + LABELLED, "dated": "Year,2024\nSite,7\n" + LABELLED,
    "padded": ",,,,\n,Times,,,\n,,,,\n,1.5,20,-3,\n,,,,\n,4,1250.5,0.125,\n,,,,\n",
    "hint": "sep=;\n" + SEMICOLONS, "numbered columns": LABELLED.replace("a,b,c", "1,2,3"),
    "hours": LABELLED.replace("a,b,c", "08:00,09:00,10:00"),
    "years": ",2023,2024,2025\n8,1.5,20,-3\n9,4,1250.5,0.125\n",
    "years and labels": LABELLED.replace("name,a,b,c", ",2023,2024,2025"),
    "units": LABELLED.replace("c\n", "c\nunit,min,min,min\n"),
    "index": ",0,1,2\n0,1.5,20,-3\n1,4,1250.5,0.125\n",
    "broken heading": LABELLED.replace("a,b", '"a\nb","c ""d"", e"'),
    "labels with commas": "a, b;1,5;20;-3\nc, d;4;1250,5;0,125\n",
    "labels with semicolons": LABELLED.replace("lathe", "a;b").replace("mill", "c;d"),
    "code page": LABELLED.replace("lathe", "станок").encode("cp1251"),
    "Unicode text": LABELLED.replace(",", "\t").encode("utf-16")}
REFUSED: list[tuple[str, str | bytes, str]] = [
    ("Grid", "a,b,c\n1,2,3\n\n4,five,6\n", "row 4, column 2: 'five' is not a number"),
    ("Grid", "1,x,3\n4,5,6\n", "row 1, column 2: 'x' is not a number"),
    ("Grid", "1,2,3\n4,,6\n", "row 2, column 2: the cell is empty"),
    ("Grid", "1,2,3\n4,5\n", "row 2, column 3: the cell is empty"),
    ("Grid", "1,2,3\n4,5,6,7\n", "row 2, column 4: '7' lies outside"),
    ("Grid", "1,2,3\n4,5,6\n7,8,9\n", "3 by 3, from row 1, column 1; the matrix GRID is 2 by 3"),
    ("Grid", "1,2\n3,4\n5,6\n", "the matrix GRID is 2 by 3"),
    ("Grid", "1,5;2;3\n4;5.5;6\n", "row 2, column 2: '5.5' has a point where row 1, column 1"),
    ("Grid", '1,2,"1,250"\n4,5,6\n', "row 1, column 3: '1,250' may have a decimal comma or"),
    ("Grid", "1;2;1.250\n4;5;6\n", "row 1, column 3: '1.250' may have a decimal point or"),
    ("Grid", '1,2,"1,250.5"\n4,5,6\n', "'1,250.5' has marks between its thousands"),
    ("Grid", "1,2,3\n4,5,08:30\n", "'08:30' is not a number; write a time in the model's unit"),
    ("Grid", "1,2,3\n4,5,1e999\n", "'1e999' is too large"),
    ("Grid", "1,2,3\n4,5,\x1b[2J\n", r"'\x1B[2J' is not a number"),
    ("Grid", "1 2 3\n4 5 6\n", "'1 2 3' is not a number"), ("Grid", "\n,,\n", "it is empty"),
    ("Grid", b"PK\3\4\0\0", "it is not text"),
    ("Stay", "1,5\n2,5\n", "row 1, column 1: '1,5' may be one number with a decimal comma, or two"),
    ("Stay", "Time, min\n1,5\n2,5\n", "add a header"), ("Late", "1,5\n2,5\n3,5\n", "add a header"),
    ("Stay", "Times\n\n1,5\n2,5\n", "add a header"),
    ("Stay", "time\n1,250\n999\n", "row 2, column 1: '1,250' may have a decimal comma or"),
    ("Stay", "time\n1,5\n2,x\n", "row 3, column 1: '2,x' is not a number"),
    *(("Stay", f"time\n{cell}\n2\n3\n", f"row 2, column 1: '{cell}' is not a number")
      for cell in ("1O5", "n/a", "#DIV/0!", "\u22125", "$5", "5%", "12 min", "about 1.5",
                   "Jan-05", "#Н/Д")),
    ("Column", "Time, min\n1,5\n2,5\n3,5\n", "add a header"),
    ("Column", "hour, calls\n8,22\n9,31\n10,40\n", "add a header"),
    ("Grid", "n,a,b,c\nx,1,2,3\ny,7,7,7\nz,8,8,8\n", "its numbers are 3 by 3"),
    ("Grid", "x,1,2,3\ny,4,5,6\nz,7,8,9\n", "its numbers are 3 by 3"),
    ("Grid", "hour,a,b,c\n8,1,2,3\n9,4,5,6\n", "empty the corner cell"),
    ("Stay", "name,t\na,\nb,7\nc,9\n", "row 2, column 2: the cell is empty"),
    ("Stay", "name,t\na,x\nb,7\nc,9\n", "row 2, column 2: 'x' is not a number"),
    ("Stay", "10%,5\n60%,6\n100%,7\n", "'10%' is not a number"),
    ("Stay", "x,y\n0.5,5\nall,7\n", "row 3, column 1: 'all' is not a number"),
    ("Stay", "x,y\n0.5,\n1,\n", "row 2, column 2: the cell is empty"),
    ("Stay", "a,5\nb,6\nTotal,11\n", "row 3, column 1: 'Total' labels a sum"),
    ("Stay", "x,y\n0.3,5\n0.7,6\n", "row 3, column 1: '0.7' must be 1"),
    ("Stay", "x,y\n30,5\n100,6\n", "row 2, column 1: '30' is no cumulative probability"),
    ("Smooth", "x,y\n0.5,5\n1,6\n", "row 2, column 1: '0.5' must be 0"),
    ("Rate", "x,y\n1,5\n3,6\n2,7\n", "row 4, column 1: '2' is less than the x above it"),
    ("Rate", "5\n6\n", "the function RATE takes two columns")]

# Each form that the compiler gives a function: few points or many, numbers, names or expressions,
# and a stream of its own or a shared one.
FORMS = """\
Own     FUNCTION  RN1,%s
Few     FUNCTION  RN2,%s
Many    FUNCTION  RN3,%s
Joint   FUNCTION  RN4,%s
Named   FUNCTION  RN4,%s
Way     FUNCTION  RN4,%s
Step    FUNCTION  (AC1@40-5),%s
Slope   FUNCTION  (AC1@40-5),%s
Sum     FUNCTION  (AC1@40-5),%s
Low     EQU       3
        GENERATE  1
        SAVEVALUE A+,(FN$Own+FN$Few#AC1+FN$Many#3)
        SAVEVALUE B+,(FN$Joint+FN$Named#AC1)
        SAVEVALUE C+,(FN$Step+FN$Slope#AC1+FN$Sum#3)
        TRANSFER  FN,Way
First   TERMINATE 1
Second  TERMINATE 1
Third   TERMINATE 1
        START     2000
"""
CHANCES = [(i / 8, i * i / 4) for i in range(1, 9)]
CURVE = [(i * 3.0, 7.25 - i * i) for i in range(9)]
FUNCTIONS: dict[str, tuple[str, list[tuple[float, float]]]] = {
    "Own": ("C2\n0,0/1,1", [(0, 0), *CHANCES]), "Few": ("D2\n.5,1/1,2", CHANCES),
    "Many": ("D7\n.1,1/.2,2/.3,3/.4,4/.5,5/.6,6/1,7", [(0.25, 1.5), (1, 2.5)]),
    "Joint": ("C7\n0,1/.2,2/.3,3/.4,4/.5,5/.6,6/1,7", [(0, 1.5), (1, 2.5)]),
    "Named": ("D2\n.5,Low/1,Low", CHANCES),
    "Way": ("D2\n.5,First/1,Second", [(0.25, 6), (0.5, 7), (1, 8)]),
    "Step": ("D7\n1,1/2,2/3,3/4,4/5,5/6,6/7,7", CURVE[:3]), "Slope": ("C2\n0,0/1,1", CURVE),
    "Sum": ("D2\n1,(Low+1)/2,(Low+2)", CURVE)}

OBSERVED = """\
Picked  FUNCTION  RN1,D1
1,0
Between FUNCTION  RN2,C2
0,0/1,0
Picks   TABLE     FN$Picked,1,1,8
Spread  TABLE     FN$Between,1,1,8
        GENERATE  1
        TABULATE  Picks
        TABULATE  Spread
        TERMINATE 1
        START     120000
"""
STUDY = """\
Gap     EQU       2
Extra   EQU       0
Desks   STORAGE   1
Tally   MATRIX    ,1,2
        INITIAL   MX$Tally(1,1),50
Stay    FUNCTION  RN1,D1
1,1
        GENERATE  (Exponential(2,0,Gap))
        ENTER     Desks
        MSAVEVALUE Tally+,1,1,1
        ADVANCE   (FN$Stay+Extra+MX$Tally(1,2))
        LEAVE     Desks
        TERMINATE 1
        START     3,NP
        CLEAR
        START     4
"""
TYPED = """\
         SIMULATE
1        MATRIX   MX,1,2
1        MATRIX   MH,1,2
RATES    MATRIX   ML,1,2
         INITIAL  MX1(1,1-2),9/MH1(1,1),9
         GENERATE ,,,1
         TERMINATE 1
         START    1
         PUTPIC   (MX1(1,2),MH1(1,1),ML$RATES(1,2))
"* * *.**"
         END
"""


class DataTest(CommandTest):
    def build(self, text: str, *options: str, name: str = "model") -> None:
        self.gpssc("build", self.write(f"{name}.gps", text), *options)

    def rows(self, *options: Word, program: str = "./model") -> list[dict[str, str]]:
        printed = self.execute(program, "--format", "csv", *options).stdout
        return list(csv.DictReader(io.StringIO(printed)))

    def figures(self, name: str, column: str, *options: Word) -> list[float]:
        return [float(row["value"]) for row in self.rows(*options)
                if row["name"] == name.upper() and row["column"] == column
                and row["section"] != "names"]

    def refusal(self, *options: Word) -> str:
        run = self.execute("./model", *options, status=2)
        self.assertEqual(run.stdout, "")
        return run.stderr

    def test_files_as_they_are_saved(self) -> None:
        self.build(SHAPES, "-O0")
        for how, content in SAVED.items():
            with self.subTest(how):
                path = self.write("grid.csv", content)
                self.assertEqual(self.figures("Grid", "value", "--data", f"grid={path}"), GRID)
        for name, content, words in REFUSED:
            with self.subTest(content):
                self.write("bad.csv", content)
                said = self.refusal("--data", f"{name}=bad.csv")
                self.assertIn("bad.csv: ", said)
                self.assertIn(words, said)

        # The same lines are one column or two, as the name or a header decides.
        self.write("commas.csv", "1,5\n2,5\n3,25\n")
        self.write("one.csv", "time\n7,5\n7,5\n")
        self.write("two.csv", "x,y\n0,5\n1,7\n")
        self.write("counting.csv", "time\n1,5\n2,7\n3,1\n")
        self.write("index.csv", "hour,rate\n1,5\n2,6\n3,7\n")
        self.write("series.csv", '"","x"\n"1",7.5\n"2",7.5\n')
        for name, shown, column, file, expected in (
                ("Column", "Column", "value", "commas", [1.5, 2.5, 3.25]),
                ("Pairs", "Pairs", "value", "commas", [1, 5, 2, 5, 3, 25]),
                ("Rate", "Rate", "value", "commas", [5]), ("Stay", "Stays", "mean", "one", [7.5]),
                ("Stay", "Stays", "mean", "two", [7]), ("Stay", "Stays", "mean", "series", [7.5]),
                ("Column", "Column", "value", "counting", [1.5, 2.7, 3.1]),
                ("Column", "Column", "value", "index", [5, 6, 7])):
            with self.subTest(name=name, file=file):
                self.assertEqual(self.figures(shown, column, "--data", f"{name}={file}.csv"),
                                 expected)

        # A size that is set is known before the run, and one that is computed is not.
        self.write("row.csv", "1,2,3\n")
        self.assertEqual(self.figures("Grid", "value", "--set", "Rows=1", "--data",
                                      "MX$Grid=row.csv"), [1, 2, 3])
        self.assertIn("row.csv has 1 by 3 numbers, and matrix LATE is defined here as 3 by 2",
                      self.execute("./model", "--data", "Late=row.csv", status=3).stderr)
        with open(self.folder / "vast.csv", "wb") as vast:
            vast.truncate(2**30 + 1)
        for option, words in (("Gird=row.csv", "did you mean 'GRID'"), ("Grid", "needs a name"),
                              ("Cube=row.csv", "more than two"), ("Item=row.csv", "of type L"),
                              ("Grid=none.csv", "none.csv: No such file"),
                              ("Grid=vast.csv", "larger than the limit")):
            self.assertIn(words, self.refusal("--data", option))
        self.assertIn("twice", self.refusal("--data", "Stay=one.csv", "--data", "FN$Stay=two.csv"))
        for writer in "--output", "--log", "--checkpoint":
            self.assertIn("one.csv", self.refusal("--data", "Stay=one.csv", writer, "./one.csv"))
        self.assertEqual((self.folder / "one.csv").read_text(), "time\n7,5\n7,5\n")

    def test_a_file_does_what_the_same_points_in_the_model_do(self) -> None:
        options = []
        written = []
        for name, (own, points) in FUNCTIONS.items():
            self.write(f"{name}.csv", "x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
            options += ["--data", f"{name}={name}.csv"]
            written.append(f"{own[0]}{len(points)}\n" + "/".join(f"{x},{y}" for x, y in points))
        for how in "", "-O0", "-O0 --compat":
            self.build(FORMS % tuple(written), *(how or "-O0").split(), name="written")
            self.build(FORMS % tuple(own for own, _ in FUNCTIONS.values()), *how.split())
            self.assertEqual(*([row for row in rows if row["column"] != "file"] for rows in (
                self.rows(*options), self.rows(program="./written"))))

    def test_observations(self) -> None:
        """Of 1, 2, 2 and 6, type D draws each in a quarter of the cases. Type C spreads a third
        evenly from 1 to 2, puts a third at 2, and spreads the rest from 2 to 6."""
        self.build(OBSERVED)
        self.write("seen.csv", "2\n6\n1\n2\n")
        options = "--data", "Picked=seen.csv", "--data", "Between=seen.csv"
        for table, chances in (("Picks", [3, 6, 0, 0, 0, 3]), ("Spread", [0, 8, 1, 1, 1, 1])):
            counts = self.figures(table, "frequency", *options)
            expected = [10000 * twelfths for twelfths in chances]
            for count, mean in zip(filter(None, counts), filter(None, expected), strict=True):
                self.assertAlmostEqual(count, mean, delta=4 * mean ** 0.5)

    def test_typed_matrices(self) -> None:
        self.build(TYPED, "-O0", "--dialect", "h")
        self.write("whole.csv", "3;40000\n")
        self.write("small.csv", "5;6\n")
        self.write("real.csv", "1;2,25\n")
        self.assertIn('"40000 5 2.25"', self.execute(
            "./model", "--data", "MX1=whole.csv", "--data", "MH1=small.csv", "--data",
            "rates=real.csv").stdout)
        self.assertIn("write MX1 or MH1", self.refusal("--data", "1=small.csv"))
        self.assertIn("'40000' is too large", self.refusal("--data", "MH1=whole.csv"))
        self.assertIn("'2,25' has a fraction", self.refusal("--data", "MX1=real.csv"))

    def test_scenarios(self) -> None:
        self.build(STUDY, "-O0")
        self.write("study/short.csv", "1\n2\n")
        self.write("study/more/long.csv", "3\n4\n")
        self.write("study/cases.csv",
                   "Desks\n\nGap;Scenario;S$Desks;stay\r\n2;as now;1;short.csv\r\n"
                   '1,5;"плюс, 2";2;short.csv\r\n2;slow;3;more\\long.csv\r\n')
        measured = "--metric", "AC1", "--replications", "3"
        study = "--scenarios", "study/cases.csv", "--sweep", "Extra=0,1", *measured
        rows = self.rows(*study)
        self.assertEqual(list(rows[0])[:5], ["scenario", "GAP", "S$DESKS", "STAY", "EXTRA"])
        self.assertEqual([row["scenario"] for row in rows[::2]], ["as now", "плюс, 2", "slow"])
        for at, row in enumerate(rows):
            alone = self.rows("--data", f"Stay={row['STAY']}", *measured, *(
                f"--set={name}={row[name]}" for name in ("GAP", "S$DESKS", "EXTRA")))
            self.assertEqual(row["mean"], alone[0]["mean"])
            if at >= 2:
                self.assertAlmostEqual(float(row["difference_scenario"]),
                                       float(row["mean"]) - float(rows[at % 2]["mean"]))
        self.assertEqual(rows[0]["difference_scenario"], "")
        self.assertEqual(self.rows(*study, "--jobs", "3"), rows)

        for shard in "12":
            self.execute("./model", *study, "--shard", f"{shard}/2", "--output", f"{shard}.json")
        self.assertEqual(self.gpssc("merge", "1.json", "2.json", "--format", "json").stdout,
                         self.execute("./model", *study, "--format", "json").stdout)
        self.write("study/short.csv", "1\n3\n")
        self.execute("./model", *study, "--shard", "2/2", "--output", "2.json")
        self.assertIn("study/short.csv", self.gpssc("merge", "1.json", "2.json", status=2).stderr)

        self.write("plain.csv", "Gap\n1,5\n2\n")
        self.assertEqual([(row["scenario"], row["GAP"]) for row in self.rows(
            "--scenarios", "plain.csv", *measured)], [("1", "1.5"), ("2", "2")])
        for content, words in (
                ("scenario,Gaps\na,1\n", "row 1, column 2: 'Gaps' is not 'scenario', or a name"),
                ("My cases\nFoo,Bar\n1,2\n", "row 2, column 1: 'Foo' is not"),
                ("Gap,Desks\n1,2\n1,x\n", "row 3, column 2: 'x' is not a number"),
                ("Gap,Desks\n1,2.5\n", "row 2, column 2: '2.5' is refused: a capacity"),
                ("Gap,Desks\n1,5,2\n", "row 2, column 3: '2' has no heading"),
                ("Desks,S$Desks\n1,2\n", "row 1, column 2: 'S$Desks' heads an earlier column"),
                ("scenario,Gap\na,1\na,2\n", "row 3, column 1: 'a' labels an earlier"),
                ("scenario,Gap\nя,1\n", "--encoding"),
                ("Gap\n", "no row below"), ("Gap\n" + "1\n" * 10001, "the limit of 10000"),
                ("Stay\nnone.csv\n", "none.csv: No such file")):
            with self.subTest(content[:40]):
                self.write("bad.csv", content.encode("cp1251"))
                self.assertIn(words, self.refusal("--scenarios", "bad.csv"))
        for option in "--set=Gap=1", "--sweep=Gap=1,2", "--data=Stay=study/short.csv":
            self.assertIn("twice", self.refusal("--scenarios", "study/cases.csv", option))

    def test_clearing_resuming_and_digests(self) -> None:
        self.build(STUDY)
        content = b"first,second\n100,0.5\n"
        self.write("tally.csv", content)
        self.write("stay.csv", "1\n2\n3\n")
        data = "--data", "Tally=tally.csv", "--data", f"Stay={self.folder}/stay.csv"
        result = json.loads(self.execute("./model", *data, "--format", "json").stdout)
        self.assertEqual(result["data"][0], {"name": "TALLY", "file": "tally.csv",
                                             "size": len(content), "crc32": zlib.crc32(content)})
        # CLEAR goes back to the file's numbers, and no replication sees another's changes.
        entries = self.figures("Desks", "entries", *data)[0]
        first = self.figures("Tally", "value", *data)[0]
        self.assertIn(first - 100, (entries, entries - 1))
        study = *data, "--metric", "MX$Tally(1,1)-N3", "--replications", "3", "--jobs", "1"
        self.assertEqual([(row["mean"], row["deviation"]) for row in self.rows(*study)],
                         [("100", "0")])
        for options in data, study:
            whole = self.execute("./model", *options).stdout
            checkpoints = every_checkpoint(self.folder, "./model", *options)
            self.assertTrue(checkpoints)
            for checkpoint in checkpoints[::3]:
                self.write("saved", checkpoint)
                self.assertEqual(self.execute("./model", "--resume", "saved").stdout, whole)
        self.write("stay.csv", "1\n2\n4\n")
        self.assertIn("stay.csv, which the run has read, has changed",
                      self.refusal("--resume", "saved"))
        os.remove(self.folder / "stay.csv")
        self.assertIn("stay.csv", self.refusal("--resume", "saved"))

    def test_a_rank_with_other_data_gets_no_work(self) -> None:
        self.build(STUDY, "-O0", "--mpi")
        self.write("stay.csv", "1\n2\n")
        self.write("stale/stay.csv", "5\n6\n")
        self.env.update(ASAN_OPTIONS="detect_leaks=0", OMPI_MCA_btl="self,vader",
                        OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        study = self.folder / "model", "--data", "Stay=stay.csv", "--replications", "2000"
        run = self.execute("mpirun", "--oversubscribe", "-n", "2", *study, ":",
                           "-n", "1", "--wdir", self.folder / "stale", *study)
        self.assertIn("rank 2 has read other data files", run.stderr)
        self.assertEqual(run.stdout, self.execute("mpirun", "-n", "1", *study).stdout)
