"""Times each benchmark model under Wine, as the installed gpssc builds it, beside Linux.

Wine takes a while to start any program, which Windows does not. So the ratio is given twice:
without the time of a run that only prints its help, and then for the whole process.
Only a wrong answer makes the exit status 1: times vary too much.
"""
import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

from tests.bench.run import MODELS, executable, title
from tests.bench.timing import Timing, measure, median_ratio, print_row
from tests.harness.expectations import Expectations
from tests.harness.support import ROOT, Word, differences, execute
from tests.windows.wine import WINE, fresh_prefix, install, installed, windows_path

TARGET = "1.15"


def without_start(timings: list[Timing], scratch: Path, command: list[Word]) -> list[Timing]:
    start = median(measure(scratch, *command, "--help").seconds for _ in timings)
    return [replace(timing, seconds=timing.seconds - start) for timing in timings]


def benchmark(model: Path, build: Path, pairs: int, scratch: Path) -> bool:
    """Prints the model's row, and says whether every pair of runs printed the same."""
    built = execute(scratch, *WINE, installed() / "bin/gpssc.exe", "build", windows_path(model))
    if built.status:
        sys.exit(built.stderr)
    commands: list[list[Word]] = [[*WINE, f"{model.stem}.exe"], [executable(model, build, scratch)]]
    rounds = [[measure(scratch, *command) for command in commands] for _ in range(pairs)]
    wine, linux = (list(side) for side in zip(*rounds))
    net = [without_start(side, scratch, command) for side, command in zip((wine, linux), commands)]
    faults = [line for theirs, ours in zip(linux, wine)
              for line in differences({"Linux": theirs.run, "Wine": ours.run})]
    print_row([title(model), *(f"{median(it.seconds for it in side):.3f}" for side in net),
               median_ratio(net[0], net[1]), TARGET, median_ratio(wine, linux),
               "DIFFERENT" if faults else "the same"])
    sys.stderr.writelines(f"{line}\n" for line in faults)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.windows.bench", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--pairs", type=int, default=5, help="runs of each side")
    parser.add_argument("words", nargs="*", help="time only models whose names hold one of these")
    args = parser.parse_args()
    build = args.build.resolve()
    models = [model for model in MODELS.values() if Expectations(model).values("target")
              and any(word in title(model) for word in args.words or [""])]
    with fresh_prefix() as scratch:
        install(build)
        print_row(["", "Wine", "Linux", "ratio", "target", "with start", "report"])
        answers = [benchmark(model, build, args.pairs, scratch) for model in models]
    print(f"\nProcessor seconds, median of {args.pairs} paired runs.")
    return 0 if answers and all(answers) else 1


if __name__ == "__main__":
    sys.exit(main())
