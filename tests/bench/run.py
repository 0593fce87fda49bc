"""Times each model under this folder beside something else, and checks its answer.

A model's header gives the target ratio of processor times, what theory expects (to within about
five standard errors), and what to time it against:

    ; yardstick: hold 100 10000000    by_hand.c, and any peers, with these arguments
    ; baseline: mm1                   another model
    ; scale: Size                     itself with Size at 100, when Size is 100000

Only a wrong answer makes the exit status 1: times vary too much.
"""
import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.bench import building, constructs, loading
from tests.bench.timing import COLUMNS, measure, median_ratio, print_row, row
from tests.harness.expectations import Expectations
from tests.harness.support import ROOT, Word, execute

FOLDER = Path(__file__).resolve().parent
MODELS = {model.stem: model for model in sorted(FOLDER.rglob("*.gps"),
                                                key=lambda path: (len(path.parts), path))}
# Debian installs SimPy for its own Python, which need not be the first on PATH.
SIMPY = ("/usr/bin/python3", FOLDER / "mm1_simpy.py")
SIMPY_CUSTOMERS = 500_000
COSTS = building.COSTS | constructs.COSTS | loading.COSTS


def title(model: Path) -> str:
    return str(model.relative_to(FOLDER).with_suffix(""))


def executable(model: Path, build: Path, scratch: Path) -> Path:
    built = execute(scratch, build / "gpssc", "build", model, "-o", model.stem)
    if built.status:
        sys.exit(built.stderr)
    return scratch / model.stem


def benchmark(model: Path, build: Path, peers: list[Path], pairs: int,
              scratch: Path) -> tuple[list[str], list[str]]:
    """The model's row of the table, and its disagreements with theory."""
    header = Expectations(model)
    program = executable(model, build, scratch)
    system = header.words("yardstick")
    commands: list[list[Word]] = [[program]]
    if system:
        against = "yardstick"
        commands += [[other, *system] for other in (build / "bench/by_hand", *peers)]
    elif header.values("baseline"):
        against, = header.values("baseline")
        commands += [[executable(MODELS[against], build, scratch)]]
    else:
        against = "size 100"
        name, = header.values("scale")
        commands = [[program, "--set", f"{name}={size}"] for size in (100_000, 100)]
    rounds = [[measure(scratch, *command) for command in commands] for _ in range(pairs)]
    ours, theirs, *others = (list(side) for side in zip(*rounds))
    simpy = "-"
    if model.stem == "mm1":
        simpy = median_ratio([measure(scratch, *SIMPY, str(SIMPY_CUSTOMERS))], theirs,
                             scale=int(system[-1]) / SIMPY_CUSTOMERS)
    faults = header.faults(ours[0].run)
    return [*row(title(model), ours, against, theirs, *header.values("target")),
            "WRONG" if faults else "agrees", simpy,
            *(median_ratio(other, theirs) for other in others)], faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.bench.run", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--pairs", type=int, default=5, help="runs of each side")
    parser.add_argument("--peer", type=Path, action="append", default=[], help="an executable")
    parser.add_argument("words", nargs="*", help="time only rows whose names hold one of these")
    args = parser.parse_args()
    build = args.build.resolve()
    peers = [peer.resolve() for peer in args.peer]

    def is_chosen(name: str) -> bool:
        return any(word in name for word in args.words or [""])

    models = [model for model in MODELS.values()
              if is_chosen(title(model)) and Expectations(model).values("target")]
    costs = [cost for name, cost in COSTS.items() if is_chosen(name)]
    print_row([*COLUMNS, "SimPy", *(peer.name for peer in peers)])
    all_faults: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        for model in models:
            cells, faults = benchmark(model, build, peers, args.pairs, Path(scratch))
            print_row(cells)
            all_faults += [f"{model.stem}: {fault}" for fault in faults]
        for cost in costs:
            for cells in cost(build / "gpssc", args.pairs, Path(scratch)):
                print_row(cells)
    print(f"\nProcessor time, median of {args.pairs} paired runs. SimPy and peers are ratios to "
          f"the yardstick too;\nSimPy's is scaled up from one run of {SIMPY_CUSTOMERS} customers.",
          *all_faults, sep="\n")
    return 0 if (models or costs) and not all_faults else 1


if __name__ == "__main__":
    sys.exit(main())
