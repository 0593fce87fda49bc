"""Builds random valid models in two ways, which must print the same bytes and exit alike.

The default build is compared with -O0, or with --against with another C compiler's.
"""
import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tests.harness.random_blocks import Paths
from tests.harness.random_plus import Procedures
from tests.harness.report import reports
from tests.harness.support import ROOT, SANITIZER_SETTINGS, Run, differences, execute, gpssc_path

DIALECTS = "world", "classic", "pc", "world", "h"
FEWEST_BLOCKS, MOST_BLOCKS = 10, 300
DONE, STOPPED = 0, 3
QUICK_FLAGS = "-O0 -Dalways_inline=unused"

DEFINITIONS = """\
DRAWN    FUNCTION   RN2,C4
0,0/.5,.7/.9,2.3/1,5
ROUTE    FUNCTION   RN4,D3
.2,1/.7,2/1,3
STEPS    FUNCTION   X1,D3
2,1/20,3/50,2
PICKED   FUNCTION   P3,{picked}3
1,Q1/2,P1/3,4
SKIP     FUNCTION   P3,L3
1,0/2,2/3,1
LOAD     VARIABLE   F1+F2+F3+Q1#2+S2
FIXED    VARIABLE   X5#2-1
OWN      VARIABLE   (P1+P2)/2+P3
SHARE    FVARIABLE  P1/3#2+QA1
CALM     BVARIABLE  (Q1'L'3)'AND'(F2'E'0)'OR'LS1
ODD      BVARIABLE  P3'NE'2
GRID     MATRIX     {matrix},3,2
SPENT    TABLE      M1,0,4,6
GAPS     TABLE      {gaps}
WAITS    {waits},0,2,5
         INITIAL    X5,2
         INITIAL    X2,{initial}"""

PROCEDURES = """\
Noted    EQU        0
PROCEDURE Larger(Arg_A,Arg_B) BEGIN
  IF (Arg_A>Arg_B) THEN RETURN Arg_A; ELSE RETURN Arg_B;
END;
PROCEDURE Triangle(Arg_N) BEGIN
  IF (Arg_N<1) THEN RETURN Q1;
  RETURN Arg_N+Triangle(Arg_N-1);
END;
PROCEDURE Note(Arg_V) BEGIN
  TEMPORARY Row_I;
  Row_I=1;
  WHILE (Row_I<=3) DO BEGIN
    GRID[Row_I,2]=(GRID[Row_I,1]+Arg_V+Noted)@9;
    Row_I=Row_I+1;
  END;
  Noted=Noted+1;
  RETURN Noted/2;
END;"""


def write_definitions(paths: Paths) -> None:
    paths.lines.append(DEFINITIONS.format(
        picked=paths.pick("E M"), matrix="MX" * paths.is_ibm, initial=paths.pick("0 1 4"),
        gaps=paths.pick("IA,0,2,5 RT,0,1,5,10 X1-,0,1,5" if paths.is_ibm else "P1,1,1,5"),
        waits=paths.pick("QTABLE~1 QTABLE~LINE TABLE~P3").replace("~", " ")))
    for number in 1, 2, 3:
        capacity = paths.pick("3 4 6")
        if paths.is_ibm:
            paths.block("STORAGE", f"S{number}", capacity)
        else:
            paths.block("EQU", number, label=f"POOL{number}")
            paths.block("STORAGE", capacity, label=f"POOL{number}")
    if paths.dialect == "world":
        paths.block("EQU", 3, label="PACE")
        paths.lines.append("NAMED FUNCTION RN5,D5\n.1,WEST/.3,LINE/.6,EAST/.9,POOL1/1,SOUTH")
    if paths.has_procedures:
        paths.lines.append(PROCEDURES)
    if paths.dialect == "h":
        paths.block("INTEGER", "&COUNT,&LAST(3)")
        paths.block("REAL", "&SUM")


def write_runs(paths: Paths) -> None:
    for _ in range(paths.random.randint(0, 2)):
        paths.block("START", paths.pick("1 2 3,NP 2,,1,1"))
        between = paths.pick("RESET CLEAR RMULT~7,9 INITIAL~X1,2 _ " + (
            "RESET~F1,Q1-Q2 CLEAR~X1 STORAGE~S1,5" if paths.is_ibm else "CLEAR~OFF STEP~7"))
        paths.block(between.replace("~", " "))
        paths.block("INITIAL", "X5", paths.pick("1 2 3"))
        if paths.dialect == "world":
            paths.block("EQU", paths.pick("2 3 5"), label=paths.pick("PACE PACE TOTAL"))
    paths.block("START", paths.pick("2 4"), "", "", 1)


def model_of_size(random: Random, dialect: str, size: float, variety: int, has_twins: bool) -> str:
    paths = Paths(random, dialect, variety)
    while len(paths.lines) < size:
        if has_twins and paths.chance(0.25):
            paths.twins(random.choice([2, 4, 6]))
        else:
            paths.segment()
    paths.finish()
    paths.block("GENERATE", paths.pick("40 60 100"))
    paths.block("TERMINATE", 1)
    if paths.has_procedures and paths.chance(0.67):
        paths.lines.append(Procedures(random).text())
    write_definitions(paths)
    write_runs(paths)
    return "\n".join([f"; dialect: {paths.dialect}", *paths.lines, ""])


def random_model(seed: int, most_blocks: int = MOST_BLOCKS) -> str:
    random = Random(seed)
    # Small models are the commoner: they cost less, and more facts hold in them.
    size = FEWEST_BLOCKS * (most_blocks / FEWEST_BLOCKS) ** (random.random() ** 1.5)
    return model_of_size(random, DIALECTS[seed % len(DIALECTS)], size,
                         variety=random.choice([1, 2, 3, 5, 8, 30]), has_twins=True)


@dataclass(frozen=True)
class Build:
    name: str
    options: tuple[str, ...] = ()
    compiler: str = os.environ.get("CC", "cc")
    is_quick: bool = False

    def run(self, model: Path) -> Run:
        # The last -O counts, and gpssc puts its own after the words of CC.
        wrapper = shlex.join(["sh", "-c", f'exec {self.compiler} "$@" {QUICK_FLAGS}', "cc"])
        return execute(model.parent, gpssc_path(), "run", model.name, *self.options,
                       env={"CC": wrapper if self.is_quick else self.compiler})


def compare(text: str, first: Build, second: Build) -> tuple[Run, list[str]]:
    """The first build's run, and what is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "random.gps")
        model.write_text(text)
        run = first.run(model)
        if run.status != STOPPED and not (run.status == DONE and reports(run.stdout)):
            return run, [f"exit status {run.status} and no result", *run.stderr.splitlines()]
        return run, differences({first.name: run, second.name: second.run(model)})


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.tools.random_models",
                                     description=__doc__)
    parser.add_argument("seeds", type=seed_range, help="one seed, or a range such as 1-500")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--blocks", type=int, default=MOST_BLOCKS, help="about the most in a model")
    parser.add_argument("--against", metavar="CC", help="compare with this C compiler, not -O0")
    parser.add_argument("--quick", action="store_true",
                        help="the C compiler does not optimise: the same facts in less time")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--stops", action="store_true", help="list the runs that stop on an error")
    parser.add_argument("--print", action="store_true", help="print the models and build nothing")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    if args.print:
        print(*(random_model(seed, args.blocks) for seed in args.seeds), sep="\n", end="")
        return 0
    first = Build("default", is_quick=args.quick)
    second = (Build(args.against, compiler=args.against, is_quick=args.quick) if args.against else
              Build("-O0", ("-O0",), is_quick=args.quick))

    def attempt(seed: int) -> tuple[str, list[str]]:
        try:
            run, faults = compare(random_model(seed, args.blocks), first, second)
        except subprocess.TimeoutExpired as error:
            return "failed", [str(error)]
        if faults or run.status == DONE:
            return "failed" if faults else "ran to the end", faults
        return "stopped alike", run.stderr.splitlines() if args.stops else []

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(args.jobs) as pool:
        os.environ.update(SANITIZER_SETTINGS, GPSSC=str(args.build.resolve() / "gpssc"),
                          XDG_CACHE_HOME=cache)
        for seed, (outcome, remarks) in zip(args.seeds, pool.map(attempt, args.seeds)):
            counts[outcome] += 1
            if remarks:
                print(f"seed {seed} {outcome}", *remarks[:20], sep="\n    ", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
