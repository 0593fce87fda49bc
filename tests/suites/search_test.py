"""--minimize, --maximize, --subject-to, --where and --budget. The method has unit tests too."""
import csv
import io
import itertools
import json
import shlex
import signal
import statistics
from collections.abc import Callable
from typing import Any

from tests.harness.support import ROOT, CommandTest, Run
from tests.harness.terminal import interrupt_on_progress
from tests.search.theory import erlang_wait, inventory_cost, line_throughput
from tests.suites.long_run_test import every_checkpoint

# M/M/c with an offered load of 2 / Speed. In mode 1 it fails, and in mode 2 it never ends.
SHOP = """\
Clerks  STORAGE   3
Speed   EQU       1
Mode    EQU       0
A       EQU       0
B       EQU       0
        GENERATE  (Exponential(1,0,0.5))
        TEST NE   Mode,2,Lost
        QUEUE     Line
        ENTER     Clerks
        DEPART    Line
        ADVANCE   (Exponential(2,0,1/Speed)/(Mode'NE'1))
        LEAVE     Clerks
        TERMINATE 1
Lost    TERMINATE

Work    EQU       1
        GENERATE  ,,,1
        ASSIGN    Left,Work
Spin    LOOP      Left,Spin
        TERMINATE
        START     1000
"""
FEWEST = "--sweep Clerks=1:8 --minimize Clerks --subject-to QT$Line<=0.1 --budget 1000"
CHEAPEST = ("--sweep Clerks=1:40 --sweep Speed=0.1:4:0.1 --minimize 'Cost: Clerks+2#Speed' "
            "--subject-to QT$Line<=0.1 --subject-to SR$Clerks>=300 --budget 1200")


def metrics_of(point: Any) -> dict[str, Any]:
    return {metric["metric"]: metric for metric in point["metrics"]}


class ShopTest(CommandTest):
    def build(self, *options: str) -> None:
        self.gpssc("build", self.write("shop.gps", SHOP), *options)

    def shop(self, options: str, status: int = 0) -> Run:
        return self.execute("./shop", *shlex.split(options), status=status)

    def result(self, options: str) -> Any:
        return json.loads(self.shop(f"{options} --format json").stdout)


class Answers(ShopTest):
    def test_answers(self) -> None:
        self.build()
        for check in (self.check_fewest, self.check_formats, self.check_cheapest, self.check_none,
                      self.check_rare_events, self.check_hopeless, self.check_scenarios,
                      self.check_refusals):
            with self.subTest(check.__name__):
                check()

    def check_fewest(self) -> None:
        result = self.result(FEWEST)
        best = result["best"]
        self.assertEqual(best["at"], {"CLERKS": min(clerks for clerks in range(1, 9)
                                                    if erlang_wait(2, clerks) <= 0.1)})
        wait = metrics_of(best)["QT$LINE"]
        self.assertAlmostEqual(wait["mean"], statistics.mean(wait["values"]))
        self.assertAlmostEqual(wait["mean"], erlang_wait(2, 4), delta=2 * wait["half_width"])
        self.assertLess(wait["mean"] + wait["half_width"], best["bounds"][0])
        self.assertLessEqual(best["bounds"][0], 0.1)
        points = result["points"]
        self.assertGreater(best["first_replication"], max(it["replications"] for it in points))
        self.assertEqual(sum(it["replications"] for it in points + result["search"]["finalists"]),
                         result["replications_used"])
        self.assertLessEqual(result["replications_used"], 1000)
        replay = self.result("--set Clerks=4 --metric QT$Line --replications 1001")
        self.assertEqual(replay["points"][0]["metrics"][0]["values"][1000], wait["values"][0])

    def check_formats(self) -> None:
        options = "--sweep Clerks=4:8 --metric Wait:QT$Line --maximize wait --seed 7 --warmup 5"
        text = self.shop(options).stdout
        self.assertIn("The best: CLERKS=4\n", text)
        self.assertIn("CLERKS is at its lowest", text)
        self.assertLess(text.count("\n"), 25)
        command = text.partition("To run it:\n")[2].strip()
        self.assertEqual(command, "./shop --seed 7 --set CLERKS=4 --warmup 5")
        rows = list(csv.DictReader(io.StringIO(self.shop(f"{options} --format csv").stdout)))
        self.assertEqual([(row["CLERKS"], row["metric"], row["verdict"]) for row in rows[:2]],
                         [("4", "Wait", "best"), ("4", "Wait", "tried")])
        each = self.shop(f"{options} --format csv --per-replication").stdout
        values = [float(row["value"]) for row in csv.DictReader(io.StringIO(each))
                  if row["verdict"] == "best"]
        self.assertAlmostEqual(statistics.mean(values), float(rows[0]["mean"]))

    def check_cheapest(self) -> None:
        def cost(clerks: int, speed: float) -> float:
            holds = erlang_wait(2 / speed, clerks) / speed <= 0.1 and 2 / speed / clerks >= 0.3
            return clerks + 2 * speed if holds else float("inf")

        least = min(cost(clerks, tenths / 10) for clerks in range(1, 41) for tenths in range(1, 41))
        at = self.result(CHEAPEST)["best"]["at"]
        self.assertLessEqual(cost(at["CLERKS"], at["SPEED"]), 1.04 * least)
        vast = self.result("--sweep A=1:1e9 --sweep B=1:1e9 --start 1 --budget 2000 "
                           "--minimize Abs(A-123456789)+Abs(B-7)")
        self.assertEqual(vast["search"]["candidates"], 1e18)
        self.assertLess(vast["best"]["metrics"][0]["mean"], 1e5)

    def check_none(self) -> None:
        options = "--sweep Clerks=1:4 --minimize Clerks --subject-to QT$Line<=0.01"
        self.assertIsNone(self.result(options)["best"])
        self.assertRegex(self.shop(options).stdout,
                         r"No point was shown .*\n\nThe nearest misses\n.*\n +4 ")
        self.assertEqual(self.result(f"{options} --budget 1")["replications_used"], 1)

    def check_rare_events(self) -> None:
        """A run lasts 50 with a deviation of about 5, so some 3% last longer than 61."""
        options = "--sweep A=1:5 --minimize A --start 100 --budget 200 --subject-to"
        for seed in range(10):
            self.assertIsNone(self.result(f"{options} \"(C1'G'61)<=0.01\" --seed {seed}")["best"])
        best = self.result(f"{options} \"(C1'G'1000)<=0.5\"")["best"]
        self.assertGreaterEqual(best["bounds"][0], 1 - 0.025 ** (1 / best["replications"]))

    def check_hopeless(self) -> None:
        """Without the conditions that it does not state, one clerk would be the best."""
        result = self.result("--sweep Clerks=1,3,4 --sweep Mode=0:2 --minimize Clerks-Mode")
        self.assertEqual(result["best"]["at"], {"CLERKS": 3, "MODE": 0})
        for point in result["points"]:
            trouble = ["", "division by zero", "given up"][point["at"]["MODE"]]
            if trouble:
                self.assertIn(trouble, point["errors"][0]["text"])
                self.assertEqual(point["replications"], 1)
        self.assertRegex("\n".join(result["warnings"]),
                         r"(?s)ruled out 6 points where a replication failed.*"
                         r"ruled out 1 point where a queue grows")
        first_endless = "--sweep Mode=2,0 --sweep Clerks=3:32 --minimize Clerks --budget 600"
        self.assertEqual(self.result(first_endless)["best"]["at"], {"MODE": 0, "CLERKS": 3})
        # Replications of these lengths are not taken for ones that never end.
        self.assertEqual(self.result("--sweep Work=1,9,3e6 --maximize Work --budget 12")
                         ["best"]["at"], {"WORK": 3e6})
        self.assertTrue(self.result("--sweep Clerks=3,4 --minimize QT$Line --start 200000 "
                                    "--budget 6")["best"])

    def check_scenarios(self) -> None:
        self.write("plans.csv", "scenario,Clerks,Speed\nmany,6,1\nfast,1,9\nboth,3,2\nfew,2,1.2\n")
        options = "--scenarios plans.csv --minimize Clerks+Speed --subject-to QT$Line<=0.1"
        self.assertEqual(self.result(options)["best"]["at"]["scenario"], "both")
        self.assertEqual(self.result(f"{options} --where Speed<=1.5")["best"]["at"]["scenario"],
                         "many")

    def check_refusals(self) -> None:
        for options, message in [
            (f"{FEWEST} --shard 1/2", "each step depends"),
            (f"{FEWEST} --warmup auto", "pilot runs"),
            (f"{FEWEST} --replications 5", "--budget limits"),
            (f"{FEWEST} --every 5", "one figure"),
            (f"{FEWEST} --maximize C1", "one objective"),
            (f"{FEWEST} --subject-to QT$Line<5", "<= or >="),
            (f"{FEWEST} --subject-to QT$Line<=many", "and a number"),
            (f"{FEWEST} --subject-to QT$Lime<=5", "LINE"),
            ("--minimize Clerks", "needs --sweep"),
            ("--sweep A=1:3 --budget 10", "belongs to a search"),
            ("--sweep A=1:3 --subject-to C1<=5", "belongs to a search"),
            ("--sweep A=0:1e9 --sweep B=1:1e9 --minimize A", "10^18"),
            ("--sweep Clerks=1:1e6:0.5 --minimize A", "whole number"),
            ("--sweep A=1:1e9 --where A>=5", "at most 10000 points"),
            ("--where A<=1", "needs --sweep"),
            ("--sweep Speed=1:3 --where Sped<=1", "did you mean 'SPEED'"),
            ("--sweep A=1:3 --where QT$Line<=1", "--subject-to"),
            ("--sweep A=1:3 --where A#A<=1", "not linear"),
            ("--sweep A=1:3 --where A/0<=1", "divides by 0"),
            ("--sweep A=1:3 --where A+<=1", "is missing"),
            ("--sweep A=1:3 --where 1<=A<=2", "one of <=, >= and ="),
            ("--sweep A=1:3 --where A=2.5", "no point"),
        ]:
            with self.subTest(options):
                self.assertIn(message, self.shop(options, status=2).stderr)


class Backlogs(CommandTest):
    def fewest_servers(self, model: str, *options: str) -> Any:
        run = self.gpssc("run", self.write("model.gps", model), "--sweep", "Desk=1:5", "--minimize",
                         "Desk", "--budget", "300", "--format", "json", *options)
        return json.loads(run.stdout)["best"]["at"]["DESK"]

    def test_without_a_queue_block(self) -> None:
        """The offered load is 2.5, so three servers are the fewest that keep up."""
        model = """\
Desk    STORAGE   1
Gated   EQU       0
        GENERATE  (Exponential(1,0,0.4))
        TEST NE   Gated,0,Go
        GATE SNF  Desk
Go      ENTER     Desk
        ADVANCE   (Exponential(2,0,1))
        LEAVE     Desk
        TERMINATE 1
        START     2000
"""
        for options in "", "--set Gated=1", "--warmup 100":
            self.assertEqual(self.fewest_servers(model, *options.split()), 3, options)

    def test_a_closed_model_has_none(self) -> None:
        """Its waiters increase throughout the run, but there can never be more than 1000."""
        self.assertEqual(self.fewest_servers("""\
Desk    STORAGE   1
        GENERATE  ,,,1000
Work    ADVANCE   (Exponential(1,0,100))
        ENTER     Desk
        ADVANCE   (Exponential(2,0,1))
        LEAVE     Desk
        TRANSFER  ,Work
        GENERATE  60
        TERMINATE 1
        START     1
"""), 1)


class Thinning(ShopTest):
    def places(self, options: str) -> list[tuple[float, ...]]:
        """As the model itself has seen them."""
        result = self.result(f"{options} --start 1 --replications 2 --metric A --metric B")
        for point in result["points"]:
            self.assertEqual([it["mean"] for it in point["metrics"]],
                             [point["at"]["A"], point["at"]["B"]])
        return [tuple(point["at"].values()) for point in result["points"]]

    def test_where(self) -> None:
        self.build()
        grid = list(itertools.product([4, -2, 9, 1, 6], range(8), range(1, 6)))
        cases: dict[str, Callable[[int, int, int], bool]] = {
            "A+2#B<=12": lambda a, b, c: a + 2 * b <= 12,
            "'a + b + S$Clerks = 9'": lambda a, b, c: a + b + c == 9,
            "2*(A-1)>=B/2-Clerks --where B<Clerks":
                lambda a, b, c: 2 * a - 2 >= b / 2 - c and b < c,
            "3#B+5#Clerks=23 --where=-A>-9": lambda a, b, c: 3 * b + 5 * c == 23 and a < 9,
        }
        for where, holds in cases.items():
            self.assertEqual(self.places("--sweep A=4,-2,9,1,6 --sweep B=0:7 --sweep Clerks=1:5 "
                                         f"--where {where}"),
                             [point for point in grid if holds(*point)], where)
        self.assertEqual(self.places("--sweep A=0:1:0.1 --sweep B=0.2 --where A+B=0.3"),
                         [(0.1, 0.2)])
        vast = "--sweep A=1:1e9 --sweep B=1:1e9 --where A=400000000#B"
        self.assertEqual(self.places(vast), [(4e8, 1), (8e8, 2)])
        for sweeps in vast, "--sweep A=1:3 --sweep Clerks=3:5 --where A+Clerks<=6":
            options = f"{sweeps} --start 50 --metric QT$Line"
            for shard in 1, 2:
                self.shop(f"{options} --shard {shard}/2 --output {shard}.json")
            self.assertEqual(self.gpssc("merge", "2.json", "1.json", "--format", "json").stdout,
                             self.shop(f"{options} --format json").stdout)


class SameBytes(ShopTest):
    OPTIONS = f"{CHEAPEST} --sweep Mode=0,1 --start 200 --format json"

    def test_threads_and_ranks(self) -> None:
        self.build("--mpi")
        # Open MPI leaks by design. The ranks talk through shared memory.
        self.env.update(ASAN_OPTIONS="detect_leaks=0", OMPI_MCA_btl="self,vader",
                        OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        outputs = {self.execute("mpirun", "--oversubscribe", "-n", ranks, "./shop", "--jobs", jobs,
                                *shlex.split(self.OPTIONS)).stdout
                   for ranks, jobs in [("1", "1"), ("1", "5"), ("3", "2")]}
        self.assertEqual(len(outputs), 1)
        self.assertTrue(json.loads(outputs.pop())["best"])

    def test_checkpoints_and_interruption(self) -> None:
        self.build()
        expected = self.shop(self.OPTIONS).stdout
        checkpoints = every_checkpoint(self.folder, "./shop", *shlex.split(self.OPTIONS))
        self.assertGreater(len(checkpoints), 4)
        for checkpoint in checkpoints[::-max(1, len(checkpoints) // 6)]:
            self.write("saved", checkpoint)
            self.assertEqual(self.shop("--resume saved --format json").stdout, expected)

        # The two are level to within a hair, and their noise does not cancel.
        endless = "--sweep A=-1,1 --minimize A#(C1-500) --set Speed=1e6 --budget 1e8"
        run = interrupt_on_progress(self.folder, "./shop", *endless.split())
        self.assertIn("of 100000000 replications", run.stderr)
        self.assertEqual(run.status, -signal.SIGINT)
        self.assertRegex(run.stdout,
                         r"(?s)PARTIAL.*The best so far, which is not confirmed: .*To run it")


class Study(CommandTest):
    def test_models_agree_with_their_theory(self) -> None:
        for name, options, exact in [
            ("line", "--set Buffer2=2 --set Buffer3=3 --metric N$Done/C1 --start 200",
             line_throughput(6, 7, 7, 2, 3)),
            ("inventory", "--set High=53 --metric TB$Costs --start 10000", inventory_cost(20, 53)),
        ]:
            run = self.gpssc("run", ROOT / f"tests/search/{name}.gps", *options.split(),
                             "--format", "csv")
            row = next(csv.DictReader(io.StringIO(run.stdout)))
            self.assertAlmostEqual(float(row["mean"]), exact, delta=2 * float(row["half_width"]))
