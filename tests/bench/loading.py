"""What a million cells of --data add to a run, with all 17 digits of each."""
from collections.abc import Iterator
from pathlib import Path
from random import Random

from tests.bench.timing import measure, row
from tests.harness.support import execute

SIDE = 1000
MODEL = """\
Side    EQU       1
Grid    MATRIX    ,Side,Side
Stay    FUNCTION  RN1,C2
0,0/1,1
        GENERATE  1
        ADVANCE   (FN$Stay+MX$Grid(Side,Side))
        TERMINATE 1
        START     10
"""


def loading(gpssc: Path, pairs: int, scratch: Path) -> Iterator[list[str]]:
    (scratch / "loading.gps").write_text(MODEL)
    execute(scratch, gpssc, "build", "loading.gps")
    random = Random(1)
    command = "./loading", "--metric", "AC1", "--replications", "10"
    for kind, name, columns in ("matrix", "Grid", SIDE), ("observations", "Stay", 1):
        (scratch / "cells.csv").write_text("".join(
            ",".join(str(random.expovariate(0.1)) for _ in range(columns)) + "\n"
            for _ in range(SIDE * SIDE // columns)))
        options = "--set", f"Side={columns}", "--data", f"{name}=cells.csv"
        ours = [measure(scratch, *command, *options) for _ in range(pairs)]
        theirs = [measure(scratch, *command) for _ in range(pairs)]
        yield row(f"data/{kind}", ours, "no data", theirs, "0.2 s")


COSTS = {"data": loading}
