"""Random paths of blocks that are valid in a given dialect, for random_models.py.

A path jumps only forwards or round a counted loop, gives back what it takes, and computes no
negative value, so a run seldom stops on an error. Parameters 1 and 2 hold data, 3 an entity's
number from 1 to 3, 4 results and 5 text; those from 6 count loops, and 10 and 11 are
assigned on some paths only.
"""
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

RELATIONS = "E NE G GE L LE"
STATES = "U NU I NI FV FNV SE SNE SF SNF SV SNV LS LR"
SHARED_SNAS = ("F FC FI FV FR FT Q QM QC QZ QA QT QX S R SE SF SV SC SM SA SR ST "
               "CH CC CM CA CT X X X LS")
DEEPEST = 3


@dataclass(frozen=True)
class Context:
    depth: int = 0
    claims: frozenset[str] = frozenset()
    may_be_taken_away: bool = False  # so it must not come to own a facility

    def inner(self, *claims: str) -> "Context":
        return replace(self, depth=self.depth + 1, claims=self.claims.union(claims))

    def is_free(self) -> bool:
        return not self.claims and not self.may_be_taken_away


Step = Callable[[Context], None]


class Paths:
    """Uses a random few of the steps: a fact is tested only by a model that lacks a feature."""

    def __init__(self, random: Random, dialect: str, variety: int) -> None:
        self.random = random
        self.dialect = dialect
        self.is_ibm = dialect in ("classic", "h")
        self.lines: list[str] = []
        self.label_count = 0
        self.has_fractions = dialect in ("world", "h") and self.chance(0.5)
        self.has_procedures = dialect == "world" and self.chance(0.4)
        self.has_priorities = self.chance(0.5)
        self.reads_blocks = self.chance(0.3)
        self.places: list[str] = []
        self.exits: set[str] = set()
        self.variation: Random | None = None
        optional: list[Step] = [
            self.enter, self.preempt, self.evict, self.fail_facility, self.close_storage,
            self.branch, self.wait_for_test, self.wait_at_gate, self.try_both, self.try_all,
            self.jump, self.loop, self.prioritise, self.link, self.unlink, self.group, self.split,
            self.match, self.execute, self.search, self.tabulate, self.route, self.assign_at_times]
        optional += [self.displace, self.stream, self.call] * (dialect == "world")
        optional += [self.use_typed_cells] * self.is_ibm + [self.let] * (dialect == "h")
        self.steps: list[Step] = [self.advance, self.seize, self.store]
        self.steps += random.sample(optional, min(variety, len(optional)))
        self.steps += [self.blunder] * self.chance(0.1)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, words: str) -> str:
        """One of the words, of which _ stands for an empty one."""
        return self.random.choice(words.split()).strip("_")

    def vary(self, word: str, others: str) -> str:
        """The word, or at times in a twin one of the others."""
        if self.variation and self.variation.random() < 0.5:
            return self.variation.choice(others.split())
        return word

    def one_of(self, blocks: list[tuple[object, ...]]) -> list[str]:
        return [str(word) for word in self.random.choice(blocks)]

    def label(self) -> str:
        self.label_count += 1
        return f"AT{self.label_count}"

    def block(self, verb: str, *operands: object, label: str = "") -> None:
        self.lines.append(f"{label:8} {verb:10} {','.join(map(str, operands))}".rstrip(" ,"))

    def land(self, label: str) -> None:
        self.block("SAVEVALUE", f"{self.pick('1 2 3')}+", 1, label=label)
        self.places.append(label)

    def exit(self, label: str) -> str:
        self.exits.add(label)
        return label

    # Operands

    def entity(self) -> str:
        return self.vary(self.pick("1 1 2 3 P3"), "1 2 3 1 2 3 P3")

    def shared_value(self) -> str:
        if self.reads_blocks and self.places and self.chance(0.3):
            return f"{self.pick('N W')}${self.random.choice(self.places)}"
        if self.chance(0.3):
            size = "G1" if self.is_ibm else self.pick("GT1 GN2")
            return self.pick(f"AC1 C1 TG1 V$LOAD BV$CALM FN$STEPS TB$SPENT TC$SPENT TD$WAITS "
                             f"MX$GRID(1,2) Q$LINE F$DESK X$TOTAL {size}")
        return self.pick(SHARED_SNAS) + self.pick("1 1 2 3")

    def value(self) -> str:
        kind = self.random.random()
        if kind < 0.25:
            return self.pick("0 1 2 3 5 1.5 .25" if self.has_fractions else "0 1 2 3 5")
        if kind < 0.55:
            return self.pick("P1 P2 P3 PR M1 XN1 RN2 Q*3 X*3 V$OWN V$SHARE FN$PICKED FN$DRAWN "
                             "MX$GRID(P3,1) V$FIXED (X5+1) (X3#2)")
        return self.shared_value() if kind < 0.8 else self.expression()

    def expression(self) -> str:
        a, b = self.value(), self.value()
        forms = [f"({a}+{b})", f"(({a}@7)#{b})", f"({a}/({b}+1))", f"({a}'G'{b})"]
        if self.has_procedures:
            forms += [f"(Larger({a},{b}))", f"(Triangle({a}@5))"]
        return self.random.choice(forms)

    def delay(self) -> str:
        times = f"0 1 1 2 3 4 2,1 3,3 2,FN$DRAWN FN$STEPS P3 P3,1 ({self.value()}@4)"
        if self.dialect == "world":
            times += " (PACE/2) (Uniform(X5,0,PACE+1)) (X$TOTAL@3)"
        if self.has_fractions:
            times += " .1 .5 1.5,1 " + ("RVEXPO(2,2) RVTRI(3,0,1,4)" if self.dialect == "h" else
                                        "(Exponential(2,0,2)) (Uniform(3,0,3)) (DUniform(1,0,3))")
        return self.vary(self.pick(times), "0 1 2 3 4 5 2,1")

    # Paths

    def segment(self) -> None:
        """From a GENERATE to a TERMINATE."""
        arrivals = self.pick("4,,, 5,,2, 7,3,, 6,6,,40 9,FN$DRAWN,, 10,,, ,,,4 3,1,,25")
        self.block("GENERATE", arrivals, self.pick("_ 1 2") if self.has_priorities else "")
        if self.is_ibm and self.chance(0.3):
            self.hold("SEIZE", "RELEASE", "DOOR", lambda _: self.block("ADVANCE", 5), Context())
        self.block("ASSIGN", 1, self.pick("1 2 XN1 (RN1@5)"))
        self.block("ASSIGN", 2, self.shared_value())
        self.block("ASSIGN", 3, self.pick("(XN1@3+1) (RN3@3+1) 1"))
        for _ in range(self.random.randint(1, 4)):
            self.random.choice(self.steps)(Context())
        self.block("TERMINATE")

    def twins(self, count: int) -> None:
        """Segments that are alike but for some constants, or nearly so: they may share code."""
        self.variation = Random(self.random.random())
        state = self.random.getstate()
        for _ in range(count):
            self.random.setstate(state)
            self.segment()
        self.variation = None

    def body(self, context: Context) -> None:
        if context.depth < DEEPEST and self.chance(0.6):
            self.random.choice(self.steps)(context.inner())
        if self.chance(0.7):
            self.advance(context)

    def decide(self, verb: str, *operands: object, context: Context) -> None:
        """A block whose last operand is a way round what follows it."""
        after = self.label()
        self.block(verb, *operands, after)
        self.body(context)
        self.land(after)

    def hold(self, take: str, give: str, what: str, body: Step, context: Context) -> None:
        self.block(take, what)
        body(context)
        self.block(give, what.split(",")[0] if give != "LEAVE" else what)

    def finish(self) -> None:
        """The places to which transactions are sent by force."""
        for label in sorted(self.exits):
            self.block("ADVANCE", self.pick("0 1 P3" if label == "FREED" else "0 1 P4"),
                       label=label)
            if label == "KEPT":
                self.block("RELEASE", "CRANE")
            self.block("TERMINATE")

    # Steps

    def advance(self, _: Context) -> None:
        self.block("ADVANCE", self.delay())

    def store(self, _: Context) -> None:
        sign = self.pick("_ +")
        value = f"({self.value()}@50)" if sign or self.chance(0.3) else self.pick(
            "1 P3 M1 AC1 QA1 FR1 RN1 FN$DRAWN")
        self.block(*self.one_of([
            ("ASSIGN", self.pick("1 2") + sign, value, self.pick("_ _ _ DRAWN")),
            ("SAVEVALUE", self.pick("1 2 3 P3 TOTAL") + sign, value),
            ("MSAVEVALUE", "GRID" + sign, self.entity(), self.pick("1 2"), value),
            ("LOGIC " + self.pick("S R I"), self.entity()),
            ("MARK", self.pick("_ 2")),
            ("INDEX", 3, self.pick("1 Q1"))]))

    def claim(self, take: str, give: str, mode: str, context: Context) -> None:
        facility = self.vary(self.pick("1 1 2 3 P3 DESK"), "1 2 3 DESK")
        claims = {"1", "2", "3"} if facility == "P3" else {facility}
        if context.may_be_taken_away or claims & context.claims:
            return self.advance(context)
        queue = self.pick("_ 1,1 2,2 P3,1 LINE,1")

        def serve(inner: Context) -> None:
            if queue:
                self.block("DEPART", queue)
            self.body(inner)

        if queue:
            self.block("QUEUE", queue)
        self.hold(take, give, facility + mode, serve, context.inner(*claims))

    def seize(self, context: Context) -> None:
        self.claim("SEIZE", "RELEASE", "", context)

    def preempt(self, context: Context) -> None:
        self.claim("PREEMPT", "RETURN", self.pick("_ ,PR ,PR,,4"), context)

    def enter(self, context: Context) -> None:
        self.hold("ENTER", "LEAVE", f"{self.entity()},{self.pick('1 1 2 P3')}", self.body, context)

    def evict(self, context: Context) -> None:
        """The owner of CRANE may be sent away: to KEPT with its claim, or to LOST without."""
        if not context.is_free():
            return self.seize(context)
        kept, lost = self.exit("KEPT"), self.exit("LOST")
        self.block("ASSIGN", 4, 0)
        mode = f"CRANE,{self.pick('_ PR')},{self.pick(f'{kept},4 {kept} {lost},4,RE {lost},,RE')}"
        take, what = ("SEIZE", "CRANE") if self.chance(0.5) else ("PREEMPT", mode)
        self.hold(take, "RELEASE", what, self.body, replace(context, may_be_taken_away=True))

    def fail_facility(self, context: Context) -> None:
        if self.evict in self.steps and self.chance(0.5):
            facility, kept, lost = "CRANE", self.exit("KEPT"), self.exit("LOST")
            modes = [self.pick(f",, CO,, CO,{kept},4 ,{kept}, RE,{lost},4"),
                     self.pick(f", CO, ,{kept} RE,{lost}"), self.pick(f"_ CO RE,{lost}")]
        else:
            facility = self.entity()
            modes = [self.pick(",, CO,, ,,4"), self.pick(", CO,"), self.pick("_ CO")]
        self.hold("FUNAVAIL", "FAVAIL", ",".join([facility, *modes]), self.advance, context)

    def close_storage(self, context: Context) -> None:
        self.hold("SUNAVAIL", "SAVAIL", self.entity(), self.advance, context)

    def branch(self, context: Context) -> None:
        self.decide(*self.one_of([
            ("TEST " + self.pick(RELATIONS), self.value(), self.value()),
            ("GATE " + self.pick(STATES), self.entity()),
            ("TRANSFER", self.pick(".3 .5 700 RN2 SIM"), "")]), context=context)

    def refusing_test(self, label: str = "") -> None:
        watched = self.shared_value()
        self.block(*self.one_of([
            ("TEST NE", f"(({watched}+X1)@3)", self.pick("0 1 P3")),
            ("TEST " + self.pick("L LE"), self.pick("Q1 Q*3 S1 CH1 F1"), self.pick("1 2 P3")),
            ("TEST GE", self.pick("M1 AC1 MP1 RN1"), self.pick("3 10")),
            ("TEST E", "BV$CALM", 1)]), label=label)

    def wait_for_test(self, _: Context) -> None:
        self.refusing_test()

    def wait_at_gate(self, _: Context, label: str = "") -> None:
        self.block("GATE " + self.pick("NU NU U NI FV SE SNF SV LS LR"), self.entity(), label=label)

    def candidate(self, label: str, after: str, context: Context) -> None:
        """Four blocks, of which the first may refuse."""
        number = self.pick("1 2 3")
        kind = self.pick("SEIZE SEIZE ENTER TEST GATE" + " PREEMPT" * (self.preempt in self.steps))
        if kind == "TEST":
            self.refusing_test(label)
        elif kind == "GATE" or context.may_be_taken_away or number in context.claims:
            kind = "GATE"
            self.wait_at_gate(context, label)
        else:
            self.block(kind, number, label=label)
        self.advance(context)
        self.block({"SEIZE": "RELEASE", "PREEMPT": "RETURN", "ENTER": "LEAVE"}.get(kind, "LOGIC I"),
                   number)
        self.block("TRANSFER", "", after)

    def choose(self, mode: str, count: int, context: Context) -> None:
        labels, after = [self.label() for _ in range(count)], self.label()
        self.block("TRANSFER", mode, labels[0], labels[-1], 4 if mode == "ALL" else "")
        for label in labels:
            self.candidate(label, after, context)
        self.land(after)

    def try_both(self, context: Context) -> None:
        self.choose("BOTH", 2, context)

    def try_all(self, context: Context) -> None:
        self.choose("ALL", 3, context)

    def jump(self, context: Context) -> None:
        first, last, mode = self.label(), self.label(), self.pick("PICK FN P SBR")
        if mode == "SBR":
            self.block("TRANSFER", "SBR", first, 4)
            self.block("TRANSFER", "", last)
        elif mode == "PICK":
            self.block("TRANSFER", "PICK", first, last)
        else:
            self.block("ASSIGN", 4, self.pick("0 1 (P3-1)"))
            self.block("TRANSFER", mode, 4 if mode == "P" else "SKIP", first)
        self.land(first)
        if mode == "SBR":
            self.block("TRANSFER", "P", 4, 1)
        else:
            self.advance(context)
        self.land(last)

    def loop(self, context: Context) -> None:
        top, counter = self.label(), 6 + context.depth
        self.block("ASSIGN", counter, self.pick("2 3 P3"))
        self.land(top)
        self.body(context)
        self.block("LOOP", counter, top)

    def prioritise(self, _: Context) -> None:
        self.block(*self.one_of([
            ("BUFFER", ""), ("PRIORITY", self.pick("0 1 2 P3"), self.pick("_ _ BU"))]))

    def link(self, context: Context) -> None:
        if not context.is_free():
            return self.unlink(context)
        chain, served = self.entity(), self.label()
        self.block("LINK", chain, self.pick("FIFO LIFO P1 P3 PR M1"), served)
        self.land(served)
        self.body(context)
        self.block("UNLINK", chain, served, 1)

    def unlink(self, context: Context) -> None:
        choice = self.pick(", , BACK, 3, 3,2 1,P2 BV$ODD,")
        relation = self.pick(RELATIONS) if choice[-1] != "," else ""
        self.decide(f"UNLINK {relation}", self.entity(), self.exit("FREED"), self.pick("_ 1 2 ALL"),
                    choice, context=context)

    def group(self, context: Context) -> None:
        test, limit = self.pick(RELATIONS + " MIN MAX"), self.pick("_ 1 2 ALL")
        which = f"{self.pick('1 3 PR')},{'' if test in ('MIN', 'MAX') else self.pick('1 2 P3')}"
        self.block("JOIN", self.pick("1 1 2,P3"))
        self.body(context)
        self.decide(*self.one_of([
            ("EXAMINE", self.pick("1, 2,P3")),
            ("REMOVE", self.pick("1,,,, 2,,P3,,")),
            (f"REMOVE {test}", 1, limit, "", which),
            (f"ALTER {test}", 1, limit, self.pick("1 2 PR"), self.pick("0 1 P3"), which),
            (f"SCAN {test}", 1, which, self.pick("1 PR"), 2)]), context=context)

    def split(self, context: Context) -> None:
        if not context.is_free():
            self.block("SPLIT", self.pick("1 P3"), self.exit("FREED"), self.pick("_ 2"))
            return
        copies, start = self.random.randint(1, 2), self.label()
        self.block("SPLIT", copies, start, self.pick("_ 1"))
        self.land(start)
        self.body(context)
        if self.chance(0.4):
            self.block("GATHER", copies + 1)
            self.advance(context)
        self.block("ASSEMBLE", copies + 1)
        if self.dialect == "world" and self.chance(0.2):
            self.block("ADOPT", self.pick("1 A1 P3"))

    def match(self, context: Context) -> None:
        copy, here, there, after = (self.label() for _ in range(4))
        self.block("SPLIT", 1, copy)
        self.advance(context)
        if self.chance(0.4):
            self.block("GATE M", there, here if self.chance(0.5) else "")
        self.block("MATCH", there, label=here)
        self.block("TRANSFER", "", after)
        self.block("ADVANCE", self.delay(), label=copy)
        self.block("MATCH", here, label=there)
        self.block("TERMINATE")
        self.land(after)

    def execute(self, context: Context) -> None:
        target, after = self.label(), self.label()
        self.block("EXECUTE", target)
        self.block("TRANSFER", ".5", "", after)
        writers: list[Callable[[str], None]] = [
            self.land, self.refusing_test, lambda label: self.wait_at_gate(context, label),
            lambda label: self.block("ADVANCE", self.delay(), label=label),
            lambda label: self.block("TEST G", self.value(), 1, after, label=label)]
        self.random.choice(writers)(target)
        self.land(after)

    def search(self, context: Context) -> None:
        test = self.pick(f"{RELATIONS} MIN MAX {STATES}")
        comparison = f"{self.pick('0 1 P1') if test in RELATIONS.split() else ''}," + (
            "" if test in STATES.split() else self.pick("Q X FC S CH"))
        if self.chance(0.5):
            self.decide(f"SELECT {test}", 2, 1, 3, comparison, context=context)
        else:
            self.block(f"{self.pick('COUNT SELECT')} {test}", 2, 1, self.pick("3 P3"), comparison)

    def tabulate(self, _: Context) -> None:
        self.block("TABULATE", self.pick("SPENT GAPS"), self.pick("_ 2 P3"))

    def route(self, context: Context) -> None:
        """A visit to the queue that a random function with a stream of its own chooses."""
        by_name = self.dialect == "world" and self.chance(0.5)
        self.block("ASSIGN", "WHERE" if by_name else 10, "FN$NAMED" if by_name else "FN$ROUTE")
        where = "P$WHERE" if by_name else "P10"
        self.hold("QUEUE", "DEPART", where, self.body, context)

    def assign_at_times(self, context: Context) -> None:
        """Reads a parameter that every path assigns, or only one. GPSS World then stops."""
        number, after = self.pick("10 11"), self.label()
        if not self.is_ibm and self.chance(0.85):
            self.block("ASSIGN", number, 1)
        self.block(*self.one_of([("TRANSFER", ".1", "", after), ("TEST L", "XN1", 20, after)]))
        self.block(*self.one_of([("ASSIGN", number, 2), ("MARK", number),
                                 ("SELECT NU", number, 1, 3, "", "", after)]))
        self.land(after)
        self.body(context)
        self.block("SAVEVALUE", "1+", f"P{number}")

    def blunder(self, _: Context) -> None:
        """Stops the run sooner or later, with a message that both builds must agree on."""
        self.block(*self.one_of([
            ("ADVANCE", "(30-XN1)"), ("RELEASE", "P3"), ("LEAVE", 1, 2), ("DEPART", "P3"),
            ("SEIZE", "DESK"), ("ASSIGN", 1, "MX$GRID(P1,1)"), ("SAVEVALUE", 1, "(P9/Q1)")]))

    def displace(self, context: Context) -> None:
        """Savevalue VICTIM names a transaction while it can safely be sent away."""
        if context.is_free() and self.chance(0.6):
            self.block("ASSIGN", 4, 0)
            self.block("SAVEVALUE", "VICTIM", "XN1")
            self.body(replace(context, may_be_taken_away=True))
            self.block("SAVEVALUE", "VICTIM", 0)
        else:
            self.decide("DISPLACE", "X$VICTIM", self.exit("LOST"), self.pick("_ 4"),
                        context=context)

    def stream(self, context: Context) -> None:
        number = self.pick("1 2")
        self.block("OPEN", '("")', number)
        self.block("WRITE", f'(PolyCatenate({self.value()}," at ",AC1))', number, "",
                   self.pick("ON OFF"))
        self.block("SEEK", self.pick("1 P3"), number)
        self.block("ASSIGN", 5, '""')
        self.decide("READ", 5, number, context=context)
        self.block("SAVEVALUE", "TEXT", self.pick("P5 (Length(P5)) (Word(P5,1))"))
        if self.chance(0.3):
            self.block("CLOSE", 4, number)

    def call(self, _: Context) -> None:
        self.block("PLUS", f"(Note({self.value()}))" if self.has_procedures else self.expression(),
                   self.pick("_ 4"))

    def use_typed_cells(self, _: Context) -> None:
        family = self.pick("H F B L")
        self.block("ASSIGN", f"20{self.pick('_ +')}", f"({self.value()}@9)", "P" + family)
        self.block("SAVEVALUE", self.pick("4 4+ 5-"), f"P{family}20", "X" + self.pick("H F B L"))

    def let(self, context: Context) -> None:
        self.block("BLET", self.pick("&COUNT=&COUNT+1 &SUM=&SUM+M1/3 &LAST(P3)=XID1 X1=&COUNT"))
        if self.chance(0.4):
            self.block("TEST NE", "(&COUNT+X1)@3", 0)
        if self.chance(0.3):
            self.block("BPUTPIC", "(XID1,&SUM,&LAST(P3))")
            self.lines.append("transaction * sees *.** and *")
