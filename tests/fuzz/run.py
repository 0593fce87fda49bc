"""Runs the libFuzzer programs, each in an empty folder, seeded from the models of the tests.

A target keeps what it learns in BUILD/corpus/TARGET, and an input that fails in BUILD/findings.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.harness.lsp_client import frame
from tests.harness.support import ROOT

LONGEST_INPUT = 2048
SECONDS_PER_INPUT = 20
# The largest matrix and the longest string that a model may ask for must fit.
MEMORY_MB = 6000
SHOWN_LINES = 40


@dataclass(frozen=True)
class Target:
    program: str  # tests/fuzz/PROGRAM_fuzzer.c
    seeds: Callable[[], Iterator[bytes]]
    options: tuple[str, ...] = ()
    longest_input: int = LONGEST_INPUT


def models() -> Iterator[bytes]:
    for path in sorted([*ROOT.glob("tests/**/*.gps"), *ROOT.glob("examples/**/*.gps")]):
        yield re.sub(rb"(?m)^;.*\n", b"", path.read_bytes())


def containers() -> Iterator[bytes]:
    header = (rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset204 Courier;}{\f1\fcharset0 A;}}"
              rb"{\*\generator x;}\uc1\f0 ; \'e6\u1078?\u-10179?\u-8704?\tab\bin1 x\ldblquote\par ")
    for model in models():
        yield b"\xd3\x07\0\0" + header + model[:400].replace(b"\n", b"\\par\r\n") + b"}\r\n\0"


def commands() -> Iterator[bytes]:
    own = (ROOT / "tests/fuzz/text.gps").read_bytes()
    yield own + b"CONDUCT Study(1)\nSHOW MX$Grid(1,2)+Grid[2,3]+V$Cost+BV$Busy+N$Again+TB$Stay\n"
    for model in models():
        yield b"\n".join(re.findall(rb'DoCommand\("(.*)"\)', model))
        yield b"\n".join(re.findall(rb"(?m)^.*\b(?:SHOW|INITIAL|EQU|MATRIX|STORAGE|QTABLE|RMULT|"
                                    rb"RESET|CLEAR|START|STEP|STOP)\b.*", model)[:20])


def checkpoints() -> Iterator[bytes]:
    for path in sorted(ROOT.glob("tests/checkpoints/*.checkpoint")):
        yield path.read_bytes()


def sheets() -> Iterator[bytes]:
    for text in ("Title, 2\n\nname,a,b,c\nx,1.5,2,3\ny,4,5e2,-6\n", "time\n1.5\n2\n1.234\n",
                 "x,y\n0,5\n0.5,6\n1,7\n", ",0\n0,5\n1,6\n2,7\n", "id,1,2,3\na,1,2,3\nb,4,5,6",
                 'scenario,Mean,S$Desks,Grid,Stay\n"a ""b""",1.5,2,g.csv,s.csv\nc,2,3,h.csv,t.csv'):
        for separator, mark in (",", "."), (";", ","), ("\t", ","):
            yield text.replace(",", separator).replace(".", mark).encode()


def sessions() -> Iterator[bytes]:
    document = {"uri": "untitled:m", "version": 2, "text": "A STORAGE 1\n ENTER A ; 😀\r\n"}
    place = {"line": 1, "character": 7}
    span = {"start": place, "end": place}
    settings = {"dialect": "h", "encoding": "CP1251", "warnings": ["error"], "compat": True,
                "allowFolders": ["."]}
    params = {"textDocument": document, "position": place, "range": span, "newName": "B",
              "contentChanges": [{"range": span, "text": "x"}], "settings": settings}
    for method in ("textDocument/didChange", "textDocument/didClose", "textDocument/rename",
                   "textDocument/codeAction", "workspace/didChangeConfiguration", "initialize"):
        bodies = [json.dumps({"jsonrpc": "2.0", "method": each, "params": params,
                              **({} if "/did" in each else {"id": 1})}).encode()
                  for each in ("textDocument/didOpen", method)]
        yield b"\n".join(bodies)
        yield b"".join(map(frame, bodies))


TARGETS = {
    **{f"source-{dialect}": Target("source", models, (f"--dialect={dialect}",))
       for dialect in ("world", "classic", "pc", "h")},
    "source-unmarked": Target("source", models),
    "container": Target("container", containers),
    "lsp-messages": Target("lsp", sessions),
    "lsp-models": Target("lsp", models),
    "text": Target("text", commands),
    "csv": Target("csv", sheets),
    "checkpoint": Target("checkpoint", checkpoints, longest_input=16384),
}


def fuzz(build: Path, seconds: int, name: str) -> bool:
    target = TARGETS[name]
    corpus, findings = build / "corpus" / name, build / "findings"
    for folder in corpus, findings:
        folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target.seeds()):
        (corpus / f"seed{index}").write_bytes(seed)
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [build / "fuzzers" / target.program, corpus, *target.options,
             f"-max_total_time={seconds}", f"-max_len={target.longest_input}",
             f"-timeout={SECONDS_PER_INPUT}", f"-rss_limit_mb={MEMORY_MB}",
             f"-artifact_prefix={findings}/{name}-", "-entropic_scale_per_exec_time=1",
             "-print_final_stats=1", "-verbosity=0"],
            cwd=scratch,
            env={**os.environ, "G_SLICE": "always-malloc", "G_DEBUG": "fatal-warnings"},
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    executions = re.findall(r"number_of_executed_units: (\d+)", done.stderr) or ["no"]
    print(f"{name}: {executions[0]} executions, {'FAILED' if done.returncode else 'no finding'}")
    if done.returncode:
        lines = [line[:200] for line in done.stderr.splitlines()]
        print(*lines[:SHOWN_LINES], *(line for line in lines if "written to" in line), sep="\n")
    sys.stdout.flush()
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.fuzz.run", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the instrumented build")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at once")
    parser.add_argument("words", nargs="*", help="run only targets whose names hold one of these")
    args = parser.parse_args()
    names = [name for name in TARGETS if any(word in name for word in args.words or [""])]
    with ThreadPoolExecutor(args.jobs) as pool:
        passes = list(pool.map(partial(fuzz, args.build.resolve(), args.seconds), names))
    return 0 if passes and all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
