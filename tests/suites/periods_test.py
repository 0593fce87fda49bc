"""Quantile, Share, --every, labels and --per-replication, against exact oracles and theory."""
import csv
import io
import json
import math
from dataclasses import dataclass
from fractions import Fraction

from tests.harness.support import CommandTest, Run
from tests.suites.long_run_test import every_checkpoint

Row = dict[str, str]

# Nothing is random, and every event falls on a whole time, and so often on a period's bound.
CLOCKWORK = """\
Limit    EQU        3
Unit     EQU        1
Odd      TABLE      (((P$N@2)#2-1)#(P$N@5)#10^(P$N@41-20)),0,1,3
Both     TABLE      7,0,1,3
Come     GENERATE   (4#Unit)
         SAVEVALUE  Count+,1
         ASSIGN     N,X$Count
         TABULATE   Odd,(P$N@3+1)
         TABULATE   Both
         QUEUE      Both
         QUEUE      Line,(P$N@2+1)
         SEIZE      Desk
         DEPART     Line,(P$N@2+1)
         DEPART     Both
         ADVANCE    (((P$N#P$N+P$N\\9)@7+1)#Unit)
         RELEASE    Desk
         TERMINATE
         GENERATE   (250.5#Unit)
         TERMINATE  1
"""

QUEUE = """\
Length   EQU        1000
Gap      EQU        1.25
Target   EQU        2
Stay     TABLE      M1,0,1,2
Load     FVARIABLE  QA$Later
Come     GENERATE   (Exponential(1,0,Gap))
         QUEUE      Line
         SEIZE      Desk
         DEPART     Line
         ADVANCE    (Exponential(2,0,1)+QT$Line/1e9)
         RELEASE    Desk
         TABULATE   Stay
         SAVEVALUE  Served+,1
Done     TERMINATE  1
         GENERATE   Length
         QUEUE      Later
         TERMINATE  1e9
         START      1e9
"""

# The second transaction waits on a table whose periods only a reader closes.
RATES = """\
         SIMULATE
RATE     TABLE      RT,0,1,10,10
         GENERATE   35
         TABULATE   RATE
         TERMINATE
         GENERATE   ,,,1
         TEST GE    TC$RATE,2
         SAVEVALUE  WOKEN,AC1
         TERMINATE
         GENERATE   100
         TERMINATE  1
         START      1
         END
"""

DECAY = """\
Level    EQU        1
Level    INTEGRATE  (-Level),0.2,Low
         GENERATE   3.1
         TERMINATE  1
Low      SAVEVALUE  Reached,AC1
         TERMINATE
         START      1
"""


@dataclass
class Observation:
    time: int
    value: float
    weight: int


def clockwork() -> dict[str, list[Observation]]:
    """By Lindley's recursion."""
    seen: dict[str, list[Observation]] = {"Odd": [], "Line": []}
    free = 0
    for n in range(1, 300):
        start = max(free, 4 * n)
        free = start + (n * n + n // 9) % 7 + 1
        value = (n % 2 * 2 - 1) * (n % 5) * 10.0 ** (n % 41 - 20)
        seen["Odd"].append(Observation(4 * n, value, n % 3 + 1))
        seen["Line"].append(Observation(start, start - 4 * n, n % 2 + 1))
    return seen


def exact_metrics(begin: float, end: float) -> dict[str, float]:
    metrics = {"Quantile(Both,0.5)": 7.0}
    for name, seen in clockwork().items():
        values = sorted(it.value for it in seen if begin <= it.time < end for _ in range(it.weight))
        for fraction in "0", "0.1", "0.5", "0.9", "1":
            rank = max(1, math.ceil(Fraction(fraction) * len(values)))
            metrics[f"Quantile({name},{fraction})"] = values[rank - 1]
        for text, limit in ("Limit", 3), ("0", 0), ("-1e-9", -1e-9):
            metrics[f"Share({name},{text})"] = sum(it <= limit for it in values) / len(values)
    return metrics


def asking(*metrics: str) -> list[str]:
    return [word for metric in metrics for word in ("--metric", metric)]


def rows_of(run: Run) -> list[Row]:
    return list(csv.DictReader(io.StringIO(run.stdout)))


class StudyTest(CommandTest):
    def build(self, text: str, *options: str) -> None:
        self.gpssc("build", self.write("model.gps", text), *options)

    def model(self, options: str, *metrics: str, status: int = 0) -> Run:
        return self.execute("./model", *options.split(), *asking(*metrics), status=status)

    def rows(self, options: str, *metrics: str, status: int = 0) -> list[Row]:
        return rows_of(self.model(f"{options} --format csv", *metrics, status=status))


class Exact(StudyTest):
    def check(self, options: str, *bounds: float) -> None:
        rows = self.rows(f"--replications 2 {options}", *exact_metrics(0, 100))
        for begin, end in zip(bounds, bounds[1:]):
            for metric, exact in exact_metrics(begin, end).items():
                row = rows.pop(0)
                self.assertEqual(row["metric"], metric.upper())
                if "--every" in options:
                    self.assertEqual((float(row["from"]), float(row["to"])), (begin, end))
                self.assertLessEqual(abs(float(row["mean"]) - exact), 1e-14 * abs(exact),
                                     (options, row, exact))
        self.assertEqual(rows, [])

    def test_whole_runs_warmups_and_periods(self) -> None:
        self.build(CLOCKWORK + " START 1\n START 3\n")
        self.check("", 0, 1002)
        self.check("--warmup 400", 400, 1002)
        self.check("--every 240", 0, 240, 480, 720, 960, 1002)
        self.check("--every 501", 0, 501, 1002)
        self.check("--every 400 --warmup 100", 100, 500, 900, 1002)
        self.check("--every 5000", 0, 1002)

        counts = self.rows("--every 1 --start 1 --replications 1", "N$Come", "C1", "AC1")
        self.assertEqual([row["mean"] for row in counts[:27:3]], list("000010001"))
        self.assertEqual({row["mean"] for row in counts[1::3]}, {"1"})
        self.assertEqual([row["mean"] for row in counts[2::3]], [row["to"] for row in counts[::3]])

        # Tenths are not exact, and yet fall in the same periods and on the same side of a limit.
        whole = self.rows("--every 12 --replications 1", "Share(Line,3)", "N$Come")
        tenths = self.rows("--every 1.2 --set Unit=0.1 --replications 1",
                           "Share(Line,0.3)", "N$Come")
        self.assertEqual([row["mean"] for row in tenths], [row["mean"] for row in whole])
        self.assertEqual([row["from"] for row in tenths[:8:2]], ["0", "1.2", "2.4", "3.6"])

    def test_reset(self) -> None:
        self.build(CLOCKWORK + " START 1,NP\n RESET\n START 3\n")
        self.check("", 250.5, 1002)
        self.check("--every 500", 250.5, 750.5, 1002)

    def test_clear(self) -> None:
        self.build(CLOCKWORK + "Limit EQU 1\n START 3,NP\n CLEAR\nLimit EQU 3\n START 2\n", "-O0")
        self.check("", 0, 501)
        self.check("--every 300 --warmup 20", 20, 320, 501)

    def test_a_window_wakes_nobody(self) -> None:
        self.build(RATES, "--dialect", "classic")
        rows = self.rows("--every 25 --replications 1", "X$WOKEN", "Quantile(RATE,1)")
        self.assertEqual([row["mean"] for row in rows[1::2]], ["0", "1", "0", "1"])
        self.assertEqual(rows[-2]["mean"], self.rows("", "X$WOKEN")[0]["mean"])
        self.assertNotEqual(rows[-2]["mean"], "0")
        self.assertIn("needs a whole time", self.model("--every 2.5", status=2).stderr)

    def test_a_division_by_zero_is_missing_though_the_model_has_made_it_too(self) -> None:
        self.build("RATIO FVARIABLE X1/X2\n GENERATE 10\n SAVEVALUE 3,V$RATIO\n TERMINATE 1\n"
                   " START 5\n", "--dialect", "classic")
        rows = self.rows("--every 20 --replications 1", "V$RATIO")
        self.assertEqual([row["mean"] for row in rows], ["", "", ""])

    def test_an_integral_is_read_at_the_end_of_its_period(self) -> None:
        self.build(DECAY)
        metrics = "Level", "X$Reached"
        rows = self.rows("--every 0.25 --replications 1", *metrics)
        self.assertEqual(len(rows), 26)
        for row in rows[::2]:
            self.assertAlmostEqual(float(row["mean"]), math.exp(-float(row["to"])), places=5)
        self.assertEqual([row["mean"] for row in rows[-2:]],
                         [row["mean"] for row in self.rows("--replications 1", *metrics)])


class Random(StudyTest):
    def test_all(self) -> None:
        self.build(QUEUE)
        for check in (self.check_theory, self.check_unnoticed, self.check_uneven_ends,
                      self.check_precision, self.check_labels, self.check_missing,
                      self.check_same_bytes, self.check_resuming, self.check_refusals):
            with self.subTest(check.__name__):
                check()

    def check_theory(self) -> None:
        """In M/M/1 a wait exceeds t with probability ρ exp(-(μ-λ)t), and a stay is exponential."""
        exact = {"Quantile(Line,0.9)": math.log(8) / 0.2, "Quantile(Line,0.1)": 0,
                 "Share(Line,0)": 0.2, "Share(Line,Target)": 1 - 0.8 * math.exp(-0.4),
                 "Quantile(Stay,0.5)": math.log(2) / 0.2, "Share(Stay,10)": 1 - math.exp(-2)}
        rows = self.rows("--set Length=2e5 --warmup 500", *exact)
        for row, value in zip(rows, exact.values(), strict=True):
            self.assertLessEqual(float(row["half_width"]), 0.03 * value)
            self.assertLessEqual(abs(float(row["mean"]) - value), 2 * float(row["half_width"]))

    def check_unnoticed(self) -> None:
        """The periods add up to the run that has none."""
        metrics = "N$Done", "QA$Line#C1", "TB$Stay#TC$Stay", "Share(Stay,3)#TC$Stay"
        whole = self.rows("--per-replication", *metrics)
        parts = self.rows("--per-replication --every 37", *metrics, "V$Load")
        self.assertEqual(list(parts[0]), ["from", "to", "metric", "replication", "value"])
        self.assertEqual(len(whole), 40)
        for row in whole:
            total = sum(float(it["value"] or 0) for it in parts
                        if (it["metric"], it["replication"]) == (row["metric"], row["replication"]))
            self.assertAlmostEqual(total / float(row["value"]), 1, places=11)

    def check_uneven_ends(self) -> None:
        ends = [float(row["value"]) for row in self.rows("--start 100 --per-replication", "AC1")]
        rows = self.rows("--start 100 --every 10")
        self.assertEqual(float(rows[-1]["to"]), float(f"{max(ends):.15g}"))
        for row in rows:
            if row["metric"] == "FC$DESK":
                reached = sum(end > int(row["from"]) for end in ends)
                self.assertEqual(int(row["replications"]), reached)
                self.assertEqual("uneven" in row["flags"], min(ends) < float(row["to"]))
        self.assertNotIn("X$SERVED", {row["metric"] for row in rows})

    def check_precision(self) -> None:
        options = "--start 100 --every 30 --precision 2%"
        rows = self.rows(f"{options} --jobs 1", "N$Come")
        self.assertEqual(self.rows(f"{options} --jobs 5", "N$Come"), rows)
        for row in rows[:3]:
            self.assertLessEqual(float(row["half_width"]), 0.02 * float(row["mean"]))
        self.assertLess(int(rows[0]["replications"]), 1000)
        self.assertIn("uneven", rows[-1]["flags"])

    def check_labels(self) -> None:
        labels = ["Men's wait, 9:00", "Ожидание", "=1+1"]
        metrics = [f" {label} : qt$line" for label in labels] + ['Find(":","a:b")']
        result = json.loads(self.model("--format json", *metrics).stdout)
        self.assertEqual(result["labels"], dict.fromkeys(labels, "QT$LINE"))
        self.assertEqual([it["metric"] for it in result["points"][0]["metrics"]],
                         [*labels, 'FIND(":","a:b")'])
        self.assertEqual([row["metric"] for row in self.rows("", *metrics)][:3],
                         [*labels[:2], "'=1+1"])
        lines = self.model("", *metrics).stdout.splitlines()[4:9]
        self.assertEqual(len({len(line) for line in lines[:4]}), 1)
        self.assertTrue(lines[2].startswith("Ожидание "))

    def check_missing(self) -> None:
        warnings = self.model("--sweep Length=1e-9,2e-9,100 --every 50",
                              "Late: Quantile(Line,0.5)", "Share(Later,1)", "N$Done").stderr
        self.assertIn("at LENGTH=1e-09: Late is missing in every replication, at this and 1 more",
                      warnings)
        self.assertIn("warning: SHARE(LATER,1) is missing in every replication", warnings)
        self.assertEqual(warnings.count("missing"), 2)
        self.assertNotIn("Differences", self.model("--sweep Gap=2,3", "Share(Later,1)").stdout)

    def check_same_bytes(self) -> None:
        study = "--sweep Target=1,2 --start 60 --warmup 5 --every 20 --replications 5"
        for metrics in ("Served: Share(Line,Target)", "Quantile(Stay,0.9)", "Target"), ():
            shards = [f"{i}.json" for i in range(1, 8)]
            for i, name in enumerate(shards):
                self.model(f"{study} --shard {i + 1}/7 --output {name}", *metrics)
            for form in "text", "csv", "json", "csv --per-replication":
                self.assertEqual(self.gpssc("merge", *shards, "--format", *form.split()).stdout,
                                 self.model(f"{study} --format {form} --jobs 3", *metrics).stdout)

    def check_resuming(self) -> None:
        options = "--start 2e6 --set Length=1e9 --warmup 5 --every 70000 --replications 2 --jobs 1"
        metrics = "Share(Line,Target)", "Quantile(Line,0.7)", "Tail: Quantile(Stay,0.9)"
        expected = self.model(f"{options} --format json", *metrics)
        saved = every_checkpoint(self.folder, "./model", *options.split(), *asking(*metrics))
        self.assertTrue(any(b"SERVED" in it for it in saved), "no simulation is saved")
        for checkpoint in saved[::1 + len(saved) // 6]:
            self.write("saved", checkpoint)
            self.assertEqual(self.model("--resume saved --format json"), expected)

    def check_refusals(self) -> None:
        for options, metric, message in [
            ("", "Quantile(Line,90)", "from 0 to 1, such as 0.9, and not 90"),
            ("", "Quantile(Line)", "takes 2 arguments"),
            ("", "Quantile(QT$Line,0.5)", "the bare name or number"),
            ("", "Quantile(Desk,0.5)", "no table or queue DESK"),
            ("", "Quantil(Line,0.5)", "QUANTILE"),
            ("", "Share(Line,QT$Line)", "must be fixed before the run"),
            ("", "Share(Line,X$Served)", "must be fixed before the run"),
            ("", "Share(Line,Quantile(Line,0.5))", "must be fixed before the run"),
            ("", ": QT$Line", "the label before the colon is empty"),
            ("--metric A:Q$Line", "A: QT$Line", "A is given twice"),
            ("--every 0", "QT$Line", "above 0"),
            ("--set Gap=Share(Line,1)", "QT$Line", "only for a metric"),
            ("--every 10", "X$Served", "--every is refused for X$SERVED"),
        ]:
            self.assertIn(message, self.model(options, metric, status=2).stderr)
        self.assertIn("changes only the CSV", self.model("--per-replication").stderr)
        self.assertIn("are for --metric", self.model("--plot Share(Line,1)", status=2).stderr)
        self.assertIn("more than 100000 periods",
                      self.model("--every 1e-6 --replications 1", "C1", status=3).stderr)
