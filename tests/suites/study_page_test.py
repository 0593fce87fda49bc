"""The HTML report of an experiment and of a search, in Chromium, against theory and the JSON."""
import math
import zlib

from tests.harness.html_report import MARKUP, PageTest, number_in, value_at

# M/M/c. With the load at 2.4, two tellers cannot keep up.
BANK = """\
Gap      EQU        1
Service  EQU        2.4
Fault    EQU        0
Tellers  STORAGE    3
Extra    MATRIX     ,1,2
         GENERATE   (Exponential(1,0,Gap))
         QUEUE      Line
         ENTER      Tellers
         DEPART     Line
         ADVANCE    (Exponential(2,0,Service)+MX$Extra(1,2)+0/(1-Fault))
         LEAVE      Tellers
         TERMINATE
         GENERATE   4000
         TERMINATE  1
         START      1
"""

LABEL = "The time that a customer spends in the line, from the door to the counter, in minutes"


class BankTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.gpssc("build", self.write("bank.gps", BANK))
        self.launch()


class Experiment(BankTest):
    def check_words(self) -> None:
        result = self.experiment("./bank", "--replications", "20")
        rows = self.rows("means")
        self.assertEqual([row["metric"] for row in rows[:2]], [
            "Mean wait, queue LINE QT$LINE", "Utilisation, storage TELLERS SR$TELLERS"])
        self.assertIn("Mean wait, queue LINE", self.texts(".card")[0])
        self.assertRegex(rows[1]["mean"], r"^\d\d\.\d+%$")
        self.assertAlmostEqual(number_in(rows[1]["mean"]), 80, delta=2)
        means = {it["metric"]: it for it in result["points"][0]["metrics"]}
        for column in "mean", "half_width", "deviation":
            self.assertAlmostEqual(number_in(rows[1][column]), means["SR$TELLERS"][column] / 10,
                                   delta=0.05)
        self.experiment("./bank", "--metric", "SR$Tellers/10", "--metric", "QT$Line")
        self.assertEqual([row["metric"] for row in self.rows("means")],
                         ["SR$TELLERS/10", "Mean wait, queue LINE QT$LINE"])

    def check_three_sweeps(self) -> None:
        sweeps = "--sweep", "Tellers=4:5", "--sweep", "Service=2.125,2.25,2.375"
        self.experiment("./bank", *sweeps, "--sweep", "Gap=1.0625,1.125", "--replications", "3",
                        "--metric", f"{LABEL}: QT$Line")
        curves, boxes = self.charts()
        names = [f"SERVICE={service}, GAP={gap}"
                 for service in (2.125, 2.25, 2.375) for gap in (1.0625, 1.125)]
        self.assertLessEqual({LABEL, "QT$LINE", *names}, set(curves["texts"]))
        self.assertLessEqual({f"TELLERS={count}, {name}" for count in (4, 5) for name in names},
                             set(boxes["texts"]))
        self.assertRegex(self.printed(), r"TELLERS +SERVICE +GAP +Mean .*Replications +Flags")

        # Twelve curves are too many for one chart, and none is left out.
        self.experiment("./bank", *sweeps, "--sweep", "Gap=1:4", "--replications", "2",
                        "--metric", "SA$Tellers")
        panels = self.charts()[:-1]
        self.assertEqual([(it["texts"][1], len(it["dot"])) for it in panels],
                         [(f"SA$TELLERS, at GAP={gap}", 6) for gap in (1, 2, 3, 4)])

    def check_scales(self) -> None:
        result = self.experiment("./bank", "--sweep", "Tellers=2:5", "--metric", "QT$Line")
        unstable, *waits = [point["metrics"][0]["mean"] for point in result["points"]]
        curve, boxes = self.charts()
        self.assertEqual((len(curve["arrow"]), len(boxes["arrow"])), (1, 1))
        self.assertIn(f"off the scale: {unstable:.0f}", curve["texts"])
        for dot, wait in zip(curve["dot"], waits, strict=True):
            self.assertAlmostEqual(value_at(curve, dot["y"]), wait, delta=0.03)
        self.assertGreater(curve["dot"][1]["y"] - curve["dot"][0]["y"], 100)
        self.assertIn("TELLERS=3", self.texts(".card")[1])

        # Stable waits that span powers of ten are equally far apart for equal ratios.
        result = self.experiment("./bank", "--sweep", "Tellers=3:8", "--metric", "QT$Line")
        curve = self.charts()[0]
        self.assertIn("Mean wait, time units (log scale)", curve["texts"])
        ticks = {it["text"]: it["y"] for it in curve["labels"]}
        for dot, point in zip(curve["dot"], result["points"], strict=True):
            self.assertAlmostEqual((ticks["1"] - dot["y"]) / (ticks["0.1"] - ticks["1"]),
                                   math.log10(point["metrics"][0]["mean"]), delta=0.03)

    def check_failures(self) -> None:
        for words, sections in [(("--sweep", "Fault=0,1"), ["Means"]),
                                (("--set", "Fault=1", "--replications", "3"), [])]:
            self.experiment("./bank", *words, status=3)
            self.assertRegex(self.texts(".error")[0],
                             r"(?s)bank.gps:10:.*division by zero.*FAULT=1.* --replay 1")
            self.assertEqual([it for it in self.texts("h2") if it == "Means"], sections)

    def test_in_a_browser(self) -> None:
        self.check_words()
        self.check_three_sweeps()
        self.check_scales()
        self.check_failures()


class Study(BankTest):
    def check_periods(self) -> None:
        result = self.experiment("./bank", "--every", "900", "--sweep", "Tellers=3,4",
                                 "--metric", f"{MARKUP}: SR$Tellers")
        rows = self.rows("means")
        self.assertEqual([(row["TELLERS"], row["from"], row["to"]) for row in rows],
                         [(count, str(start), str(min(start + 900, 4000)))
                          for count in "34" for start in range(0, 4000, 900)])
        self.assertEqual({row["metric"] for row in rows}, {f"{MARKUP} SR$TELLERS"})
        self.assertEqual({row["verdict"] for row in self.rows("differences")}, {"falls"})
        chart, = self.charts()
        self.assertLessEqual({MARKUP, "TELLERS=4", "95% confidence interval", "Time", "1800"},
                             set(chart["texts"]))
        for point, band, dots in zip(result["points"], chart["shade"],
                                     (chart["dot"][:5], chart["dot"][5:]), strict=True):
            periods = point["metrics"]
            for dot, period in zip(dots, periods, strict=True):
                self.assertAlmostEqual(value_at(chart, dot["y"]), period["mean"] / 10, delta=0.3)
            self.assertAlmostEqual(value_at(chart, band["y"] - band["height"] / 2),
                                   max(it["mean"] + it["half_width"] for it in periods) / 10,
                                   delta=0.3)

    def check_bounds(self) -> None:
        result = self.experiment("./bank", "--every", "20", "--set", "Tellers=4",
                                 "--metric", "QT$Line")
        self.assertLess(min(it["mean"] - it["half_width"]
                            for it in result["points"][0]["metrics"]), 0)
        self.assertEqual([text for text in self.charts()[0]["texts"] if text[0] == "-"], [])

    def check_scenarios(self) -> None:
        self.write("none.csv", "a,b\n0,0\n")
        self.write("<b>&some.csv", "a,b\n0,0.25\n")
        self.write("plans.csv", f"scenario,Tellers,Extra\nToday,3,none.csv\n"
                                f"{MARKUP},4,<b>&some.csv\n\"{LABEL}\",5,none.csv\n")
        words = "--scenarios", "plans.csv", "--metric", "QT$Line"
        names = ["Today", MARKUP, LABEL]
        self.experiment("./bank", *words)
        self.assertEqual(self.rows("scenarios")[1],
                         {"scenario": MARKUP, "TELLERS": "4", "EXTRA": "<b>&some.csv"})
        self.assertEqual([row["scenario"] for row in self.rows("differences")],
                         [f"Today → {name}" for name in names[1:]])
        self.assertEqual({row["file"]: row["crc32"] for row in self.rows("data")},
                         {path.name: f"{zlib.crc32(path.read_bytes()):08x}"
                          for path in self.folder.glob("*.csv")})
        self.assertLessEqual(set(names), set(self.charts()[0]["texts"]))
        for more, axis, dots in [(("--sweep", "Gap=1,2"), "GAP", 6),
                                 (("--every", "1000"), "Time", 12)]:
            self.experiment("./bank", *words, *more)
            chart = self.charts()[0]
            self.assertLessEqual({axis, *names}, set(chart["texts"]))
            self.assertEqual(len(chart["dot"]), dots)
        self.open(width=360)

    def test_in_a_browser(self) -> None:
        self.check_periods()
        self.check_bounds()
        self.check_scenarios()


class Search(BankTest):
    """By Erlang's formula the wait is 2.59 with three tellers, and 0.43 with four."""

    def check_answer(self) -> None:
        result = self.experiment("./bank", "--sweep", "Tellers=2:9", "--budget", "600",
                                 "--minimize", f"{MARKUP}: S$Tellers+R$Tellers",
                                 "--subject-to", "QT$Line<=1", "--subject-to", "SR$Tellers>=300")
        self.assertEqual(self.texts("main > :first-child .verdict"), ["The best: TELLERS=4"])
        objective, wait, busy = self.texts(".answer .card")
        self.assertIn(MARKUP, objective)
        self.assertIn("Must be at most 1", wait)
        self.assertRegex(busy, r"Must be at least 30%(59|60)\.\d+% ± ")
        self.assertIn("--set TELLERS=4", self.texts(".answer .command")[0])
        confirmed = {it["metric"]: it["mean"] for it in result["best"]["metrics"]}
        self.assertAlmostEqual(number_in(self.rows("best")[0]["QT$LINE"]), confirmed["QT$LINE"],
                               delta=0.000501)
        self.assertEqual(len(self.rows("tried")), len(result["points"]))

        progress, *scatters = self.charts()
        self.assertAlmostEqual(value_at(progress, progress["dot"][-1]["y"]), 4, delta=0.05)
        for chart, limit in zip(scatters, ["at most 1", "at least 30%"], strict=True):
            self.assertIn(limit, chart["texts"])
            self.assertAlmostEqual(value_at(chart, chart["ring"][0]["y"]), 4, delta=0.05)
        self.assertLess(scatters[0]["ring"][0]["x"], scatters[0]["dashes"][0]["x"])
        self.assertGreater(scatters[1]["ring"][0]["x"], scatters[1]["dashes"][0]["x"])
        self.assertRegex(self.printed(), r"(?s)The best: TELLERS=4.*Progress of the search")
        self.open(width=360)

    def check_no_answer(self) -> None:
        self.experiment("./bank", "--sweep", "Tellers=2:4", "--sweep", "Fault=0,1",
                        "--budget", "300", "--minimize", "SA$Tellers",
                        "--subject-to", "QT$Line<=0.1")
        self.assertEqual(len(self.texts(".unsure .verdict")), 1)
        self.assertEqual(self.texts(".answer .card, .answer .command"), [])
        self.assertEqual(self.rows("missed")[0]["TELLERS"], "4")
        self.assertIn("division by zero", self.texts(".trouble")[0])

    def check_no_condition(self) -> None:
        self.experiment("./bank", "--sweep", "Tellers=3:6", "--sweep", "Gap=1,2", "--budget", "300",
                        "--maximize", "SR$Tellers")
        self.assertEqual([chart["texts"][1] for chart in self.charts()[1:]],
                         ["Against: TELLERS", "Against: GAP"])

    def test_in_a_browser(self) -> None:
        self.check_answer()
        self.check_no_answer()
        self.check_no_condition()
