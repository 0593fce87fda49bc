"""The operating system stays behind runtime/os/, GLib and one file of the compiler."""
import re
import unittest
from pathlib import Path

from tests.harness.support import ROOT

# C11's, less threads.h and uchar.h, which Windows or macOS lacks.
STANDARD = {f"{name}.h" for name in """assert complex ctype errno fenv float inttypes iso646 limits
    locale math setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib
    stdnoreturn string tgmath time wchar wctype""".split()}
LIBRARIES = {"compiler": {"glib.h", "glib/gstdio.h"},
             "compiler/lsp": {"jansson.h"},
             "runtime/random": {"Random123/philox.h"},
             "runtime/experiment": {"mpi.h"},
             "runtime/merge": {"jansson.h"}}


def belongs_to_a_port(path: Path) -> bool:
    return path.parent.parent in (Path("runtime/os"), Path("compiler/driver"))


def matches(pattern: str, *tops: str) -> list[tuple[Path, str]]:
    paths = sorted(path.relative_to(ROOT) for top in tops for path in (ROOT / top).rglob("*.*"))
    return [(path, found) for path in paths if not belongs_to_a_port(path)
            for found in re.findall(pattern, (ROOT / path).read_text(), re.MULTILINE)]


def may_include(path: Path, header: str) -> bool:
    return header in STANDARD or any(path.is_relative_to(folder) and header in headers
                                     for folder, headers in LIBRARIES.items())


class PortabilityTest(unittest.TestCase):
    """The build does the rest: it compiles these files as strict C11."""

    def test_headers_are_standard(self) -> None:
        included = matches(r"^#\s*include <(.*)>", "runtime", "compiler")
        self.assertIn((Path("runtime/os/files.h"), "stdio.h"), included)
        self.assertEqual([pair for pair in included if not may_include(*pair)], [])

    def test_nothing_asks_for_a_system(self) -> None:
        marks = r'\b_(?:GNU|POSIX_C|XOPEN)_SOURCE|__linux__|_WIN32|__APPLE__|"os/\w+/|"/dev/'
        self.assertEqual(matches(marks, "runtime", "compiler"), [])

    def test_standard_calls_that_differ_on_windows_are_not_made(self) -> None:
        calls = r"""\bfopen\((?![^)]*"rb")|\b(?:freopen|fseek|ftell|rename|aligned_alloc)\("""
        calls += r"|\b(?:tmpfile|strerror)\("
        self.assertEqual(matches(calls, "runtime"), [])
