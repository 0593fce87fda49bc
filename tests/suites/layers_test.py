"""Includes point one way: a file may use its own folder, and those that are listed before it."""
import re
import unittest

from tests.harness.support import ROOT

RUNTIME = ["os", "language", "base", "random", "core", "entities", "statistics", "archive", "files",
           "run", "plus", "reader", "results", "writers", "watch", "measure", "options",
           "checkpoint", "search", "experiment", "host", "console", "merge"]
COMPILER = RUNTIME[:3] + ["source", "syntax", "model", "help", "analysis", "emit", "lsp",
                          "driver"]


def strays(top: str, layers: list[str]) -> list[str]:
    found = []
    for path in sorted(path for path in (ROOT / top).glob("*/**/*") if path.is_file()):
        folder = path.relative_to(ROOT / top).parts[0]
        allowed = layers[:layers.index(folder) + 1]
        found += [f"{path.relative_to(ROOT)} includes {name}"
                  for name in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE)
                  if name.partition("/")[0] not in allowed]
    return found


class LayersTest(unittest.TestCase):
    def test_runtime(self) -> None:
        self.assertEqual(strays("runtime", RUNTIME), [])

    def test_compiler(self) -> None:
        self.assertEqual(strays("compiler", COMPILER), [])
