"""What a model costs before it runs, in each replication, and for each waiting transaction."""
import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random

from tests.bench.timing import Timing, measure, row
from tests.harness.support import Word
from tests.tools.random_models import model_of_size

STATIONS = (
    "L{0}_ QUEUE Line{0}\n SEIZE Desk{0}\n DEPART Line{0}\n ADVANCE (Exponential(2,0,5))\n"
    " RELEASE Desk{0}\n ASSIGN Cost+,(2#M1)\n TEST L Q$Line{0},100,Out\n",
    "L{0}_ QUEUE Line{0}\n SEIZE Desk{0}\n DEPART Line{0}\n ADVANCE 5,2\n RELEASE Desk{0}\n"
    " MARK 1\n ASSIGN 2,{0}\n",
    "Hall{0} STORAGE 3\nL{0}_ QUEUE Line{0}\n ENTER Hall{0}\n DEPART Line{0}\n ADVANCE 20,5\n"
    " LEAVE Hall{0}\n SAVEVALUE Done{0}+,1\n TRANSFER .05,,L{0}_\n")
BLOCKS_PER_STATION = 7
WAITERS = 4_000_000


def line_of_stations(scratch: Path, blocks: int) -> Path:
    stations, odd = divmod(blocks - 2, BLOCKS_PER_STATION)
    model = scratch / f"line_{blocks}.gps"
    model.write_text(" GENERATE (Exponential(1,0,10))\n"
                     + "".join(STATIONS[i % len(STATIONS)].format(i) for i in range(stations))
                     + " ADVANCE 1\n" * odd + "Out TERMINATE 1\n START 100\n")
    return model


def unlike_stretches(scratch: Path, blocks: int) -> Path:
    """The stretches of the random models, which have every kind of block and operand."""
    model = scratch / "unlike.gps"
    model.write_text(model_of_size(Random(1), "world", blocks, variety=30, has_twins=False))
    return model


def uncached(scratch: Path, *words: Word) -> Timing:
    shutil.rmtree(scratch / "gpssc", ignore_errors=True)
    return measure(scratch, *words)


def empty_c(scratch: Path) -> Timing:
    (scratch / "empty.c").write_text("int main(void) { return 0; }\n")
    return measure(scratch, "cc", "-O2", "empty.c")


def first_run(gpssc: Path, pairs: int, scratch: Path) -> Iterator[list[str]]:
    model = line_of_stations(scratch, 100)
    rounds = [(uncached(scratch, gpssc, "run", model), measure(scratch, gpssc, "run", model),
               empty_c(scratch)) for _ in range(pairs)]
    first, cached, empty = (list(side) for side in zip(*rounds))
    yield row("building/first_run", first, "empty C", empty, "15")
    yield row("building/cached_run", cached, "empty C", empty, "1")


def large_build(gpssc: Path, _: int, scratch: Path) -> Iterator[list[str]]:
    large, small = ([uncached(scratch, gpssc, "build", line_of_stations(scratch, blocks))]
                    for blocks in (10_000, 1_000))
    yield row("building/10000_blocks", large, "1000", small, "12")
    yield row("building/10000_alike", large, "empty C", [empty_c(scratch)], "150")
    unlike = [uncached(scratch, gpssc, "build", unlike_stretches(scratch, 10_000))]
    yield row("building/10000_unlike", unlike, "empty C", [empty_c(scratch)], "150")


def waiter_memory(gpssc: Path, _: int, scratch: Path) -> Iterator[list[str]]:
    model = scratch / "waiters.gps"
    model.write_text("Size EQU 1\n GENERATE 1,,,Size\n QUEUE Line\n SEIZE Desk\n DEPART Line\n"
                     " ADVANCE 1e9\n RELEASE Desk\n TERMINATE 1\n START 1\n")
    measure(scratch, gpssc, "build", model)
    few, many = (measure(scratch, "./waiters", "--set", f"Size={size}") for size in (1, WAITERS))
    size = (many.mebibytes - few.mebibytes) * 2**20 / WAITERS
    yield ["memory/bytes_per_waiter", "", "", "", f"{size:.0f}", "96", f"{many.mebibytes:.1f}"]


def short_runs(gpssc: Path, pairs: int, scratch: Path) -> Iterator[list[str]]:
    measure(scratch, gpssc, "build", Path(__file__).with_name("mm1.gps"))
    rounds = [[measure(scratch, "./mm1", *options.split()) for options in (
        "--start 1e7", "--start 100 --replications 1e5 --jobs 1", "--start 1e7 --warmup 5e6",
        "--start 1e7 --replications 1 --metric Quantile(Line,0.9) --metric Share(Line,1)",
        "--start 1e6 --log log.csv")] for _ in range(pairs)]
    plain, short, warm, sampled, logged = (list(side) for side in zip(*rounds))
    yield row("experiments/short_runs", short, "mm1", plain, "1.3")
    yield row("experiments/warmup", warm, "mm1", plain, "1.05")
    yield row("experiments/quantiles", sampled, "mm1", plain, "1.5")
    yield row("experiments/log", logged, "mm1", plain, "1.4 s")


COSTS = {"building/first_run cached_run": first_run,
         "building/10000_blocks alike unlike": large_build,
         "experiments/short_runs warmup quantiles log": short_runs,
         "memory/bytes_per_waiter": waiter_memory}
