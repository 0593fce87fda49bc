"""--open and --ask, as a menu uses them. A script stands in for the desktop's opener."""
import os
from pathlib import Path

from tests.harness.support import CommandTest, Run

# Arrivals come at 2, 4, 6... and are served at once, so the N-th termination is at 2 N.
COUNTING = "GENERATE 2\nSEIZE Till\nRELEASE Till\nTERMINATE 1\n"
TIMED = "GENERATE 2\nTERMINATE\nGENERATE 15\nTERMINATE 1\n"
PAUSE = "Press Enter"


class Opening(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.opener('for word; do echo "$word"; done >> "${0%/*}/shown"')
        self.env["PATH"] = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        self.write("my shop.gps", COUNTING)

    def opener(self, script: str) -> None:
        self.write("bin/xdg-open", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def shown(self) -> list[Path]:
        return [Path(line) for line in (self.folder / "bin/shown").read_text().splitlines()]

    def run_shop(self, *words: str, status: int = 0, typed: str | None = None) -> Run:
        return self.gpssc("run", "my shop.gps", *words, status=status, typed=typed)

    def test_the_page_is_the_html_report_and_replaces_nothing(self) -> None:
        notes = self.write("my shop.html", "my notes")
        text = self.run_shop("--start", "7").stdout
        page = self.run_shop("--start", "7", "--format", "html").stdout
        for _ in range(2):
            self.assertEqual(self.run_shop("--start", "7", "--open").stdout, text)
        here = self.folder.resolve()
        self.assertEqual(self.shown(), [here / "my shop.1.html", here / "my shop.2.html"])
        self.assertEqual([path.read_text() for path in [notes, *self.shown()]],
                         ["my notes", page, page])

    def test_a_page_that_is_asked_for_is_the_one_shown(self) -> None:
        self.run_shop("--start", "7", "--open", "--output", "a.json", "--output=-$(x).html")
        self.assertEqual(self.shown(), [self.folder.resolve() / "-$(x).html"])
        self.assertFalse((self.folder / "my shop.html").exists())

    def test_shards_are_merged_by_a_pattern_and_shown(self) -> None:
        study = ("--start", "7", "--replications", "4")
        for part in (1, 2):
            self.run_shop(*study, "--shard", f"{part}/2", "--output", f"part{part}.json")
        merged = self.gpssc("merge", "part?.json", "--open")
        self.assertEqual(merged.stdout, self.run_shop(*study).stdout)
        self.assertEqual([path.name for path in self.shown()], ["my shop.html"])

    def test_without_a_browser_the_page_is_kept_and_named(self) -> None:
        self.opener("exit 3")
        self.assertIn("no browser would start; the report is in 'my shop.html'",
                      self.run_shop("--start", "7", "--open").stderr)
        self.assertIn("</html>", (self.folder / "my shop.html").read_text())

    def test_a_missing_start_is_asked_for_until_it_is_a_count(self) -> None:
        expected = self.run_shop("--start", "7").stdout
        self.assertIn("14.000", expected)
        for typed in ["7\n", " start 7 \r\n", "\nmany\n0\n7"]:
            run = self.run_shop("--ask", typed=typed)
            self.assertEqual(run.stdout, expected)
            self.assertNotIn(PAUSE + " to", run.stderr)
        self.assertIn("has no START; give", self.run_shop("--ask", status=2).stderr)
        self.assertEqual(self.run_shop("--ask", "--start", "7").stderr, "")

    def test_a_checkpoint_keeps_the_answer(self) -> None:
        first = self.run_shop("--ask", "--checkpoint", "saved", typed="7\n")
        self.assertEqual(self.run_shop("--ask", "--resume", "saved").stdout, first.stdout)

    def test_a_timer_runs_once_unless_more_is_typed(self) -> None:
        self.write("my shop.gps", TIMED)
        self.assertIn("15.000", self.run_shop("--ask", typed="\n").stdout)
        self.assertIn("45.000", self.run_shop("--ask", typed="3\n").stdout)

    def test_each_failure_waits_for_enter_once(self) -> None:
        for model, status in [("GENERAT 2\n", 1), ("GENERATE 2\nDEPART 1\nTERMINATE\nSTART 1", 3)]:
            self.write("my shop.gps", model)
            said = self.run_shop("--ask", status=status, typed="\n").stderr
            self.assertRegex(said, rf"(?s)error: .*\n{PAUSE} to close.\n$")
            self.assertEqual(said.count(PAUSE), 1)
