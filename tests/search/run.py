"""How often a search finds the best design, beside plain random search with the same budget.

    python3 -m tests.search.run GPSSC [--seeds N] [--first-seed N] [WORD...]

It takes minutes, so `make test` leaves it out. Exits 1 if the search misses a target.
"""
import argparse
import csv
import itertools
import random
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path
from subprocess import run
from typing import TypeVar

from tests.search.theory import erlang_wait, inventory_cost, line_throughput

Point = tuple[int, ...]
Answers = Sequence[Point | None]
Found = TypeVar("Found")

# Random search gives each of its points as many replications as a plain experiment does.
RANDOM_REPLICATIONS = 10
JUDGING_SEED = 10**6
JUDGING_REPLICATIONS = 1000


@dataclass(frozen=True)
class Problem:
    """Its model is NAME.gps, built in `folder`."""
    name: str
    sweeps: dict[str, range]
    wheres: list[str]
    folder: Path

    def rows(self, seed: int, *options: str) -> Iterable[dict[str, str]]:
        words = [self.folder / self.name, "--seed", str(seed), "--format", "csv", *options]
        done = run(list(map(str, words)), capture_output=True, text=True, check=True)
        return csv.DictReader(done.stdout.splitlines())

    def search(self, seed: int, budget: int, *goal: str) -> Point | None:
        options = [f"--sweep={name}={values[0]}:{values[-1]}"
                   for name, values in self.sweeps.items()]
        options += [f"--where={where}" for where in self.wheres]
        first = next(iter(self.rows(seed, *options, *goal, f"--budget={budget}", "--jobs=1")))
        return self.point_in(first) if first["verdict"] == "best" else None

    def means(self, seed: int, points: Iterable[Point], metric: str,
              replications: int) -> dict[Point, float]:
        with tempfile.NamedTemporaryFile("w", suffix=".csv", dir=self.folder) as scenarios:
            csv.writer(scenarios).writerows([list(self.sweeps), *sorted(set(points))])
            scenarios.flush()
            rows = self.rows(seed, "--scenarios", scenarios.name, "--metric", metric,
                             f"--replications={replications}", "--jobs=1")
        return {self.point_in(row): float(row["mean"]) for row in rows}

    def point_in(self, row: dict[str, str]) -> Point:
        return tuple(int(row[name]) for name in self.sweeps)

    def grid(self) -> Iterable[Point]:
        return itertools.product(*self.sweeps.values())


def for_each(seeds: range, find: Callable[[int], Found]) -> list[Found]:
    with ThreadPoolExecutor(cpu_count()) as pool:
        return list(pool.map(find, seeds))


def report(what: str, target: int, is_good: Callable[[Point], bool], searched: Answers,
           guessed: Answers) -> bool:
    ours, theirs = (sum(point is not None and is_good(point) for point in answers)
                    for answers in (searched, guessed))
    print(f"{what:62} target {target}%  search {ours:3}  random {theirs:3}  of {len(searched)}",
          flush=True)
    return 100 * ours >= target * len(searched)


def compete(problem: Problem, seeds: range, budget: int, direction: str, metric: str,
            draw: Callable[[random.Random, int], Sequence[Point]]) -> tuple[Answers, Answers]:
    def guess(seed: int) -> Point:
        points = draw(random.Random(seed), budget // RANDOM_REPLICATIONS)
        means = problem.means(seed, points, metric, RANDOM_REPLICATIONS)
        return (min if direction == "--minimize" else max)(means, key=means.__getitem__)

    return (for_each(seeds, lambda seed: problem.search(seed, budget, direction, metric)),
            for_each(seeds, guess))


def report_gaps(what: str, target: int, value: Callable[[Point], float], best: float, sign: int,
                searched: Answers, guessed: Answers) -> bool:
    """`sign` is 1 where less is better."""
    def gap(point: Point) -> float:
        return 100 * sign * (value(point) / best - 1)

    is_met = report(f"{what}: within 1% of {best:.4f}", target, lambda point: gap(point) <= 1,
                    searched, guessed)
    for name, answers in ("search", searched), ("random", guessed):
        gaps = [gap(point) for point in answers if point]
        print(f"    {name}: mean gap {sum(gaps) / len(gaps):.2f}%, worst {max(gaps):.2f}%")
    return is_met


def servers(folder: Path, seeds: range) -> bool:
    """The candidates are so few that random search runs them all, and goes by their means."""
    problem = Problem("servers", {"SERVERS": range(5, 21)}, [], folder)
    grid = list(problem.grid())
    waits = for_each(seeds, lambda seed: problem.means(seed, grid, "QT$Line", 2000 // len(grid)))

    def meets_targets(side: str, limit: float) -> bool:
        goal = ["--minimize=Servers", f"--subject-to=QT$Line<={limit}"]
        searched = for_each(seeds, lambda seed: problem.search(seed, 2000, *goal))
        guessed = [min(point for point in grid if it[point] <= limit) for it in waits]
        feasible = [point for point in grid if erlang_wait(8, point[0]) <= limit]
        what = f"servers, limit 5% {side} the wait with 10"
        return all([report(f"{what}: feasible", 95, feasible.__contains__, searched, guessed),
                    report(f"{what}: cheapest", 90, feasible[0].__eq__, searched, guessed)])

    return all([meets_targets("above", 1.05 * erlang_wait(8, 10)),
                meets_targets("below", 0.95 * erlang_wait(8, 10))])


def line(folder: Path, seeds: range) -> bool:
    sweeps = {f"RATE{i}": range(1, 21) for i in (1, 2, 3)}
    sweeps |= {f"BUFFER{i}": range(1, 20) for i in (2, 3)}
    problem = Problem("line", sweeps, ["Rate1+Rate2+Rate3<=20", "Buffer2+Buffer3=20"], folder)
    grid = [point for point in problem.grid() if sum(point[:3]) <= 20 and sum(point[3:]) == 20]
    # A line is no faster than its slowest station.
    best = 0.0
    for point in sorted(grid, key=lambda point: -min(point[:3])):
        best = max(best, line_throughput(*point)) if min(point[:3]) > best else best
    answers = compete(problem, seeds, 20000, "--maximize", "N$Done/C1",
                      lambda chance, count: chance.sample(grid, count))
    return report_gaps("line", 95, lambda point: line_throughput(*point), best, -1, *answers)


def inventory(folder: Path, seeds: range) -> bool:
    problem = Problem("inventory", {"LOW": range(10, 81), "HIGH": range(40, 101)}, ["Low<=High"],
                      folder)
    costs = {point: inventory_cost(*point) for point in problem.grid() if point[0] <= point[1]}
    answers = compete(problem, seeds, 10000, "--minimize", "TB$Costs",
                      lambda chance, count: chance.sample(list(costs), count))
    return report_gaps("inventory", 95, costs.__getitem__, min(costs.values()), 1, *answers)


def buffers(folder: Path, seeds: range) -> bool:
    """No exact values are known, so all answers run side by side on other random numbers."""
    names = [f"B{i}" for i in range(1, 11)]
    problem = Problem("buffers", dict.fromkeys(names, range(1, 42)), ["+".join(names) + "=50"],
                      folder)

    def draw(chance: random.Random, count: int) -> list[Point]:
        cuts = ([0, *sorted(chance.sample(range(1, 50), 9)), 50] for _ in range(count))
        return [tuple(b - a for a, b in itertools.pairwise(cut)) for cut in cuts]

    searched, guessed = compete(problem, seeds, 50000, "--maximize", "N$Done/C1", draw)
    best = problem.search(0, 500000, "--maximize", "N$Done/C1")
    assert best
    rates = problem.means(JUDGING_SEED, filter(None, [best, *searched, *guessed]), "N$Done/C1",
                          JUDGING_REPLICATIONS)
    return report_gaps("buffers", 90, rates.__getitem__, rates[best], -1, searched, guessed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpssc", type=Path)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("words", nargs="*", help="run the problems whose names hold one of these")
    arguments = parser.parse_intermixed_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    is_met = True
    with tempfile.TemporaryDirectory() as folder:
        for study in servers, line, inventory, buffers:
            name = study.__name__
            if not arguments.words or any(word in name for word in arguments.words):
                run([arguments.gpssc, "build", Path(__file__).with_name(f"{name}.gps"), "-o",
                     Path(folder, name)], check=True)
                is_met &= study(Path(folder), seeds)
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
