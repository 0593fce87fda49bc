"""Runs the cmocka programs, the models in tests/models, and the modules in tests/suites."""
import argparse
import importlib
import os
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.harness.expectations import Expectations
from tests.harness.support import (ROOT, SANITIZER_SETTINGS, Run, Word, differences, execute,
                                   gpssc_path)
from tests.tools.random_models import Build, compare, random_model

TESTS = ROOT / "tests"
RANDOM_SEEDS, RANDOM_BLOCKS = range(1, 25), 40
LONGEST_EXPLANATION = 40


@dataclass(frozen=True)
class Outcome:
    passed: int = 0
    failed: int = 0
    explanation: str = ""
    skipped: int = 0


Test = Callable[[], Outcome]


def verdict(faults: list[str]) -> Outcome:
    return Outcome(failed=1, explanation="\n".join(faults)) if faults else Outcome(passed=1)


def execute_in_scratch(*words: Word) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        return execute(Path(scratch), *words)


def run_cmocka(program: Path) -> Outcome:
    run = execute_in_scratch(program)
    passed = len(re.findall(r"^\[ +OK \]", run.stdout, re.MULTILINE))
    started = len(re.findall(r"^\[ RUN +\]", run.stdout, re.MULTILINE))
    if run.status == 0 and passed == started > 0:
        return Outcome(passed)
    return Outcome(passed, max(1, started - passed), f"exit status {run.status}\n{run.stderr}")


def run_model(model: Path) -> Outcome:
    expectations = Expectations(model)
    args = expectations.words("args")
    default = execute_in_scratch(gpssc_path(), "run", model, *args)
    if faults := expectations.faults(default):
        return verdict(faults + default.stderr.splitlines())
    plain = execute_in_scratch(gpssc_path(), "run", model, "-O0", *args)
    return verdict(differences({"default": default, "-O0": plain}, "--stats" not in args))


def run_random_model(seed: int) -> Outcome:
    _, faults = compare(random_model(seed, RANDOM_BLOCKS), Build("default", is_quick=True),
                        Build("-O0", ("-O0",), is_quick=True))
    return verdict(faults)


def run_case(case: unittest.TestCase) -> Outcome:
    result = unittest.TestResult()
    case.run(result)
    faults = [text for _, text in result.errors + result.failures]
    if result.skipped and not faults:
        return Outcome(skipped=1, explanation=result.skipped[0][1])
    return verdict(faults)


def cases(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for member in suite:
        yield from cases(member) if isinstance(member, unittest.TestSuite) else [member]


def tests_in(package: str, name: str) -> Iterator[tuple[str, Test]]:
    module = importlib.import_module(f"{package}.{name}")
    for case in cases(unittest.defaultTestLoader.loadTestsFromModule(module)):
        yield case.id().removeprefix(f"{package}."), partial(run_case, case)


def find_tests(build: Path) -> Iterator[tuple[str, Test]]:
    for source in sorted(TESTS.glob("unit/*_test.c")):
        yield f"unit/{source.stem}", partial(run_cmocka, build / "tests" / source.stem)
    for source in sorted(TESTS.glob("suites/*_test.py")):
        yield from tests_in("tests.suites", source.stem)
    for model in sorted(TESTS.glob("models/**/*.gps")):
        yield str(model.relative_to(TESTS)), partial(run_model, model)
    for model in sorted(ROOT.glob("examples/*.gps")):
        if Expectations(model).values("expect"):
            yield str(model.relative_to(ROOT)), partial(run_model, model)
    for seed in RANDOM_SEEDS:
        yield f"random_models {seed} --blocks {RANDOM_BLOCKS}", partial(run_random_model, seed)


def attempt(test: Test) -> Outcome:
    try:
        return test()
    except (OSError, subprocess.TimeoutExpired) as error:
        return verdict([str(error)])


def print_outcome(name: str, outcome: Outcome) -> None:
    print("FAIL" if outcome.failed else "SKIP", name)
    explanation = outcome.explanation.encode(errors="backslashreplace").decode()
    for line in explanation.splitlines()[:LONGEST_EXPLANATION]:
        print(f"    {line}", flush=True)


def run_stages(words: list[str], *stages: Iterable[tuple[str, Test]]) -> int:
    """Runs the tests that the words pick, a stage at a time, and returns the exit status."""
    passed = failed = skipped = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for stage in stages:
            tests = {name: test for name, test in stage
                     if any(word in name for word in words or [""])}
            for name, outcome in zip(tests, pool.map(attempt, tests.values())):
                passed += outcome.passed
                failed += outcome.failed
                skipped += outcome.skipped
                if outcome.failed or outcome.skipped:
                    print_outcome(name, outcome)
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 0 if passed and not failed else 1


def read_arguments(module: str, description: str | None) -> tuple[Path, list[str]]:
    """Returns the build folder, whose gpssc the tests then use, and the words that pick them."""
    parser = argparse.ArgumentParser(prog=f"python3 -m {module}", description=description)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("words", nargs="*", help="run only tests whose names hold one of these")
    args = parser.parse_args()
    build = args.build.resolve()
    os.environ["GPSSC"] = str(build / "gpssc")
    return build, args.words


def main() -> int:
    build, words = read_arguments("tests.run", __doc__)
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(SANITIZER_SETTINGS, XDG_CACHE_HOME=cache)
        return run_stages(words, find_tests(build))


if __name__ == "__main__":
    sys.exit(main())
