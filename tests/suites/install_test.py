"""`make install` and `make uninstall`, and the files that come from the tables."""
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.harness.expectations import Expectations
from tests.harness.support import ROOT, CommandTest, gpssc_path


def rules_in(node: Any) -> Iterator[dict[str, Any]]:
    """A TextMate grammar's rules, at every depth."""
    yield node
    for rule in [*node.get("patterns", []), *node.get("repository", {}).values()]:
        yield from rules_in(rule)


class InstallTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.build = gpssc_path().resolve().parent.parent

    def make(self, target: str, *settings: str) -> None:
        """Takes the build as it is, for the other tests are using it."""
        self.env["MAKEFLAGS"] = ""
        self.execute("make", "-C", ROOT, "--old-file=all", f"BUILD={self.build}", "DESTDIR=",
                     *settings, target)

    def test_installed_tree_works_after_a_move(self) -> None:
        self.make("install", f"PREFIX={self.folder}/first place")
        tree = (self.folder / "first place").rename(self.folder / "the lab's tools")
        (self.folder / "link").symlink_to(tree / "bin/gpssc")
        model = tree / "share/doc/gpssc/examples/barber.gps"
        self.assertEqual(Expectations(model).faults(self.execute("./link", "run", model)), [])
        self.assertEqual({path.name for path in model.parent.iterdir()},
                         {path.name for path in (ROOT / "examples").iterdir()})
        self.assertIn("D. E. Shaw Research", (tree / "share/doc/gpssc/NOTICE").read_text())
        self.make("uninstall", f"PREFIX={tree}")
        self.assertEqual(list(tree.iterdir()), [])

    def test_destdir_is_honoured_and_other_files_are_spared(self) -> None:
        other = self.write("stage/opt/sim/share/man/man1/other.1", "")
        settings = f"DESTDIR={self.folder}/stage", "PREFIX=/opt/sim"
        self.make("install", *settings)
        stale = self.write("stage/opt/sim/lib/gpssc/include/stale.h", "")
        self.make("install", *settings)
        self.assertFalse(stale.exists())
        self.assertTrue(other.with_name("gpssc.1").exists())
        self.make("uninstall", *settings)
        self.assertEqual({*self.folder.rglob("*")} - {*other.parents}, {other})

    def test_tilde_is_the_home_folder(self) -> None:
        self.env["HOME"] = str(self.folder)
        self.make("install", "PREFIX=~/.local")
        self.execute(".local/bin/gpssc", "--version")

    def shared(self, name: str) -> Path:
        return self.build / "share" / name

    def complete(self, *words: str) -> list[str]:
        script = ('. "$0"; COMP_WORDS=(gpssc "$@"); COMP_CWORD=$#; '
                  '_gpssc gpssc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, self.shared("gpssc.bash"), *words).stdout.split()

    def test_completion(self) -> None:
        self.assertEqual(self.complete("ch"), ["check"])
        self.assertEqual(self.complete("run", "--dialect", "=", "c"), ["classic"])
        self.assertEqual(self.complete("run", "--format", "j"), ["json"])
        self.assertEqual(self.complete("check", "-Wno-unrea"), ["-Wno-unreachable"])
        self.assertEqual(self.complete("check", "--see"), [])
        self.assertEqual(self.complete("run", "--output", ""), [])

    def test_manual_page_and_completion_have_every_option(self) -> None:
        options = re.findall(r"^  (-[^W ]+)", self.gpssc("--help").stdout, re.MULTILINE)
        self.assertIn("--seed", options)
        page = self.shared("gpssc.1").read_text().replace("\\-", "-")
        self.assertEqual({*re.findall(r"^\\fB(-.*?)\\fR", page, re.MULTILINE)}, {*options})
        self.assertEqual({*self.complete("run", "-")}, {*options})

    def test_grammar_knows_the_words(self) -> None:
        rules = rules_in(json.loads(self.shared("gpss.tmLanguage.json").read_text()))
        scopes = {rule["name"]: rule["match"] for rule in rules if {"name", "match"} <= {*rule}}
        for word, scope in {"QT$Line": "support.variable.sna", "AC1": "support.variable.sna",
                            "&Rate": "variable.other.ampervariable", "'it'": "string.quoted.single",
                            "Exponential(": "support.function", "while": "keyword.control.plus",
                            "FIFO": "constant.language", "2.5E-3": "constant.numeric",
                            "Barber": None}.items():
            found = [name for name, pattern in scopes.items()
                     if (match := re.match(pattern, word)) and match[0] == word.rstrip("(")]
            self.assertEqual(found, [f"{scope}.gpss"] if scope else [], word)

    def test_grammar_tells_a_label_from_a_verb(self) -> None:
        grammar = json.loads(self.shared("gpss.tmLanguage.json").read_text())
        statement = grammar["repository"]["statement"]
        for line, parts in {
                "Door  Seize  Barber": {"label": "Door", "block": "Seize"},
                "10 TEST GE Q1,2": {"line-number": "10", "block": "TEST", "wordlike": "GE"},
                "Size EQU 3": {"label": "Size", "command": "EQU"},
                "Вход GENERATE 5": {"label": "Вход", "block": "GENERATE"},
                "Start GENERATE 5": {"label": "Start", "block": "GENERATE"},
                "Leave TERMINATE": {"label": "Leave", "block": "TERMINATE"},
                "  QUEUE Link ; no label": {"block": "QUEUE"},
                "  TRANSFER,Leave": {"block": "TRANSFER"},
                "  TERMINATE             LEAVE THE SHOP": {"block": "TERMINATE"},
                "; SEIZE Barber": {}, "Seized,2": {}}.items():
            match = re.match(statement["begin"], line)
            found = {scope["name"].split(".")[-2]: match[int(group)]
                     for group, scope in statement["beginCaptures"].items()
                     if match and match[int(group)]}
            self.assertEqual(found, parts, line)
