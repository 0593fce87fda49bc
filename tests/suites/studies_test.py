"""The studies in examples/, against theory where they are made stationary."""
import csv
import io
import json
import math
import shlex
import sys

from tests.harness.pages import Page
from tests.harness.support import ROOT, CommandTest, Word, execute
from tests.harness.theory import ErlangA, Line

EXAMPLES = ROOT / "examples"
PAGE = Page(ROOT / "docs/guides/studies.md")


def numbers_in(name: str) -> list[list[float]]:
    """Below the title and the header, and beside any times of day."""
    rows = list(csv.reader((EXAMPLES / name).read_text().splitlines()))[2:]
    return [[float(cell) for cell in row if ":" not in cell] for row in rows]


class StudyTest(CommandTest):
    def check(self, expected: dict[str, list[float]], precision: float, *options: Word) -> None:
        """Each metric has its values in turn, within two half-widths that are narrow enough."""
        metrics = [word for metric in expected for word in ("--metric", metric)]
        run = self.execute("./model", "--format", "csv", *metrics, *options)
        rows = list(csv.DictReader(io.StringIO(run.stdout)))
        for metric, values in expected.items():
            found = [row for row in rows if row["metric"] == metric.upper()]
            for row, value in zip(found, values, strict=True):
                half_width = float(row["half_width"])
                self.assertAlmostEqual(float(row["mean"]), value, None, row, 2 * half_width + 1e-9)
                self.assertLess(half_width, precision * value, row)

    def best(self, option: str) -> dict[str, int]:
        """Of the manual's search that has the option."""
        line, = (command.line for command in PAGE.commands() if option in command.line)
        run = execute(EXAMPLES, self.folder / "model", *shlex.split(line)[1:], "--format", "json")
        return dict(json.loads(run.stdout)["best"]["at"])


class Centre(StudyTest):
    def test_against_theory(self) -> None:
        self.gpssc("build", EXAMPLES / "centre.gps", "-o", "model")
        self.check_erlang_a()
        self.check_the_day()
        self.assertEqual(sum(self.best("--minimize").values()), 19)

    def check_erlang_a(self) -> None:
        centres = [ErlangA(150 / 1800, 240, 150, early + 5 + 7) for early in (5, 10)]
        self.check({"Share(Answered,20)": [it.answered_within(20) for it in centres],
                    "Quantile(Answered,0.9)": [it.quantile(0.9) for it in centres],
                    "N$GiveUp/N$Call": [it.gives_up for it in centres]},
                   0.02, "--sweep", "Early=5,10", "--start", "50", "--warmup", "3600")

    def check_the_day(self) -> None:
        """Each half hour has its own calls, and the agents of its own shifts."""
        data = [word for name in ("Calls", "Shifts")
                for word in ("--data", f"{name}={EXAMPLES}/centre_{name.lower()}.csv")]
        options = *data, "--every", "1800", "--replications", "300"
        self.check({"N$Call": [calls for calls, in numbers_in("centre_calls.csv")]}, 0.03, *options)
        agents = [9 * early + 5 * middle + 7 * late
                  for early, middle, late in numbers_in("centre_shifts.csv")]
        self.check({"Agents": agents}, 0.03, *options)


class ProductionLine(StudyTest):
    MACHINES = "Saw", "Drill", "Polish"

    def test_against_theory(self) -> None:
        self.gpssc("build", EXAMPLES / "line.gps", "-o", "model")
        self.check_the_markov_chain()
        self.check_the_observations()
        self.assertAlmostEqual(self.best("--maximize")["SAWN"], 12, delta=1)

    def check_the_markov_chain(self) -> None:
        """The observations are exponential: the mean of each of many equally likely classes."""
        line, count = Line([1, 0.8, 1.2], [0.01, 0.02, 0.005], 8, [2, 4]), 5000
        areas = [left * (1 - math.log(left / count)) for left in range(count, 0, -1)] + [0]
        options = ["--set", "Sawn=2", "--set", "Drilled=4", "--start", "50"]
        for machine, time in zip(self.MACHINES, line.times):
            self.write(machine, "".join(f"{time * (a - b)}\n" for a, b in zip(areas, areas[1:])))
            options += ["--data", f"{machine}Time={machine}"]
        shares = line.shares()
        expected = {f"FR${self.MACHINES[at]}{state}/1000": [share]
                    for (at, state), share in shares.items()}
        self.assertEqual(len(expected), 10)
        self.check({**expected, "N$Done/C1": [shares[2, "Working"] / 1.2]}, 0.03, *options)

    def check_the_observations(self) -> None:
        files = {it: f"line_{it.lower()}.csv" for it in self.MACHINES}
        times = {it: [time for time, in numbers_in(name)] for it, name in files.items()}
        data = [word for it, name in files.items()
                for word in ("--data", f"{it}Time={EXAMPLES / name}")]
        self.check({f"FT${it}Working": [sum(seen) / len(seen)] for it, seen in times.items()},
                   0.01, *data)


class Python(CommandTest):
    def test_the_recipe(self) -> None:
        """Erlang's formula gives a wait of 0.431 with four tellers."""
        recipe, = Page(ROOT / "docs/guides/your-data.md").fenced_as("python")
        self.gpssc("build", EXAMPLES / "bank.gps")
        run = self.execute(sys.executable, "-c", recipe)
        rows = [line.split() for line in run.stdout.splitlines()]
        self.assertEqual([row[0] for row in rows], ["3", "4", "5"])
        self.assertAlmostEqual(float(rows[1][1]), 0.431, delta=2 * float(rows[1][2]))
        self.assertLess(float(rows[1][2]), 0.02)
        run = self.execute(sys.executable, "-c", recipe.replace("Tellers", "Clerks"), status=1)
        self.assertIn("CLERKS", run.stderr.upper())
