"""Each field of a simulation's state is in the checkpoint, or is listed here with the reason.

The state is GpSim, a transaction, each kind of entity, and every structure that a saved field
holds or points to. A field is saved if the checkpoint's own functions use it, as clang sees them.
"""
import re
import unittest
from collections import defaultdict

from tests.harness.support import ROOT, execute

SOURCES = ["state.c", "xacts.c", "entities.c", "window.c"]

# Given by the model or the command line, which a resumed run has too.
GIVEN = {"GpSim": "options traits constants"}
# Worked out again from what is saved.
REBUILT = {
    "GpSim": "slots cell_owners fixed_names occupants is_tracing meetings xacts_by_number "
             "stale_events strings string_bytes tie_stream reader free_reader alarm time "
             "planted needs_planting kin steady cohort_records meeting_records member_records",
    "GpExtras": "used",
    "GpXact": "previous",
    "GpEntity": "cell watchers",
    "GpName": "is_bound system_number",
    "GpLookup": "slopes steps guide batch aliases cells origin cells_per_unit",
    "GpMatrix": "is_shared",
    "GpRandom": "foreseen mark point",
    "GpGroup": "last",
    "GpMember": "previous",
    "GpTable": "queue",
    "GpQueue": "plain_serial",
    "GpWatch": "next link cohort",
}
# Of no meaning between two moves of a run that can be saved.
PASSING = {
    "GpSim": "active fuel reserve turns plus_site is_halted is_noting is_observed is_peeked ties "
             "woken run_mark temporaries temporary_elements stack_limit failure escape",
    "GpEntity": "is_noted is_spared",
    "GpIntegrator": "motion",
}
# Saved through a function of another file.
ELSEWHERE = {
    "GpSim": "files data_files",
    "GpTable": "sample",
    "GpQueue": "sample",
    "GpXact": "parameters queue queued_at queued_units",
}
# Not looked into: the model, and containers that are filled again through their own functions.
WHOLE = {"GpModel", "GpValue", "GpMap", "GpChain", "GpEvents", "GpPool", "GpRegistry", "GpStream"}

RECORD = re.compile(r"^[|`]-RecordDecl .*? (?:struct|union) (?:(\w+) )?definition")
TYPEDEF = re.compile(r"^[|`]-TypedefDecl .* (\w+) '")
FIELD = re.compile(r"-FieldDecl (0x\w+) .* (\w+) '([^']*)'")
FUNCTION = re.compile(r"^[|`]-FunctionDecl .* (\w+) '")
USE = re.compile(r"-MemberExpr .* (?:->|\.)\w+ (0x\w+)")
HEADS = [("entity", {"GpEntity"}), ("argument", {"GpFormula"})]  # how an entity begins
ARRAY_PARTS = {"items", "count", "capacity"}


class State:
    def __init__(self) -> None:
        # For each structure's fields, the words of their types. Inner structures are flattened.
        self.types: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.used: set[tuple[str, str]] = set()

    def read(self, tree: str, source: str) -> None:
        fields: dict[str, tuple[str, str]] = {}
        declarations = re.split(r"^(?=[|`]-)", tree, flags=re.MULTILINE)
        for text, following in zip(declarations, declarations[1:] + [""]):
            if record := RECORD.match(text):
                typedef = TYPEDEF.match(following)
                name = record[1] or (typedef[1] if typedef else "")
                fields |= self.read_fields(name, text)
            elif (function := FUNCTION.match(text)) and re.search(
                    rf"^\w.*\b{function[1]}\(", source, re.MULTILINE):
                self.used |= {fields[at] for at in USE.findall(text) if at in fields}

    def read_fields(self, name: str, text: str) -> dict[str, tuple[str, str]]:
        fields = {}
        items = ""
        for line in text.splitlines():
            if field := FIELD.search(line):
                if field.start() > len("| |") and field[2] in ARRAY_PARTS:
                    items += f" {field[3]}"
                    continue
                fields[field[1]] = name, field[2]
                self.types[name][field[2]] |= set(re.findall(r"\bGp\w+", field[3] + items))
                items = ""
        return fields

    def unsaved(self) -> set[str]:
        entities = [name for name, fields in self.types.items()
                    if next(iter(fields.items())) in HEADS]
        names = ["GpSim", "GpXact", "GpEntity", *entities]
        found = set()
        for name in names:
            for field, types in self.types[name].items():
                if (name, field) in self.used:
                    names += types - set(names) - WHOLE
                elif not (name in entities and field == "entity"):
                    found.add(f"{name}.{field}")
        return found


class SavedFields(unittest.TestCase):
    def test_no_field_is_forgotten(self) -> None:
        state = State()
        for path in (ROOT / "runtime/checkpoint" / name for name in SOURCES):
            run = execute(ROOT, "clang", "-std=c11", "-D_GNU_SOURCE", "-Iruntime", "-fsyntax-only",
                          "-Xclang", "-ast-dump", path)
            self.assertEqual(run.status, 0, run.stderr)
            state.read(run.stdout, path.read_text())
        excused = {f"{name}.{field}" for group in (GIVEN, REBUILT, PASSING, ELSEWHERE)
                   for name, fields in group.items() for field in fields.split()}
        unsaved = state.unsaved()
        self.assertEqual(sorted(unsaved - excused), [], "save these, or list them in this test")
        self.assertEqual(sorted(excused - unsaved), [], "take these off this test's lists")
