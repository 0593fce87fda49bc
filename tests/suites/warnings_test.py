"""The named warnings, their options, and the errors that show a mend."""
import re

from tests.harness.expectations import Expectations
from tests.harness.report import reports
from tests.harness.support import ROOT, CommandTest, execute, gpssc_path

G = "GENERATE 10|"
T = "|TERMINATE 1"
CLASSIC = "* dialect: classic| "
H = "* dialect: h| "

# A model with | between its lines, then the warning, its line, and a part of its text.
FAULTY = [
    (G + "TRANSFER ,Out|ADVANCE 1|ADVANCE 2|Out TERMINATE 1", "unreachable", 3, "or the next"),
    (G + "TERMINATE 1|Lost ADVANCE 1" + T, "unreachable", 3, "none is sent to LOST"),
    ("Way FUNCTION RN1,D2|.5,One/1,Two|" + G + "TRANSFER FN,Way|ADVANCE 1|One TERMINATE|"
     "Two TERMINATE 1", "unreachable", 5, "no label"),
    (G + "ADVANCE 1|GENERATE 480" + T, "fall-through", 2, "GENERATE on line 3"),
    ("Top GENERATE 10|TRANSFER .5,,Top" + T, "fall-through", 2, "the block after it"),
    (G + "TRANSFER .5,,Last" + T + "|Last ADVANCE 1", "fall-through", 4, "past the last block"),
    (G + "TRANSFER ,Out,Out|Out TERMINATE 1", "ignored-operand", 2, "ignores operand C"),
    (CLASSIC + "1 FUNCTION RN1,D2|30,1/100,2| GENERATE FN1| TERMINATE 1", "probabilities", 3,
     "for 30% write .3"),
    (G + "TERMINATE|START 1", "endless-run", 3, "TERMINATE 1"),
    (G + "SEIZE Desk|ADVANCE 1" + T, "never-freed", 2, "no RELEASE of the facility DESK"),
    (G + "QUEUE Line|TEST L Q$Line,5,Away|DEPART Line|Away TERMINATE 1", "never-freed", 2,
     "TERMINATE on line 5 with no DEPART"),
    ("Pool STORAGE 2|" + G + "ENTER Pool|TRANSFER .1,,Away|LEAVE Pool|Away TERMINATE 1",
     "never-freed", 3, "no LEAVE"),
    (G + "TRANSFER .5,,Out|SEIZE Desk|Out RELEASE Desk" + T, "never-taken", 4, "with no SEIZE"),
    (G + "DEPART Line" + T, "never-taken", 2, "no QUEUE comes before"),
    (G + "Spin GATE NU Desk,Spin|SEIZE Desk|ADVANCE 1|RELEASE Desk" + T, "timeless-loop", 2,
     "without a destination"),
    (G + "Spin SAVEVALUE 1+,1|ADVANCE 0|TRANSFER ,Spin|" + G + "TERMINATE 1", "timeless-loop", 4,
     "back to line 2"),
    (G + "GATE LS Door|LOGIC R Door" + T, "unset-switch", 2, "LOGIC S"),
    (G + "LOGIC S Door|TEST E LS$Dorr,1" + T, "unset-switch", 3, "did you mean DOOR?"),
    ("Delay EQU 3|" + G + "ADVANCE Delai" + T, "unset-name", 3, "did you mean DELAY?"),
    ("Delay VARIABLE 3|" + G + "ADVANCE Delay" + T, "unset-name", 3, "V$DELAY"),
    (G + "ASSIGN Size,2|ADVANCE (Size+1)" + T, "unset-name", 3, "P$SIZE"),
    *((f"PROCEDURE Pro(aa) BEGIN TEMPORARY total; total=aa;|{slip}; END;|{G}ADVANCE (Pro(1)){T}",
       "unset-name", 2, "did you mean TOTAL?")
      for slip in ("RETURN totall", "RETURN totall+1", "aa=totl", "IF (totl) THEN RETURN 1",
                   "RETURN Pro(totl)")),
    (G + "ADVANCE P1" + T, "unset-name", 2, "parameter 1"),
    (G + "SAVEVALUE Total,2|ADVANCE X$Totl" + T, "unset-name", 3, "did you mean TOTAL?"),
    # A Normal variate lies more than 2 deviations below its mean with probability 0.02275.
    (G + "ADVANCE (Normal(1,10,5))" + T, "negative-delay", 2, "once in 44 draws (2.3%)"),
    # Of the range from -3 to 7, three tenths lie below 0.
    (G + "ADVANCE 2,5" + T, "negative-delay", 2, "30% of draws"),
    # For 3 deviations it is 0.00135.
    ("Mean EQU 3|Gap VARIABLE Normal(1,Mean,1)|GENERATE V$Gap" + T, "negative-delay", 3,
     "once in 741 draws"),
    (CLASSIC + "GENERATE 10| SEIZE 1| RELEASE 1| TERMINATE 1", "blocked-arrivals", 3, "holds back"),
    (G + "SEIZE Desk|QUEUE Line|DEPART Line|RELEASE Desk" + T, "blocked-arrivals", 2,
     "move the QUEUE"),
    ("Spare VARIABLE FN$Gone|" + G + "TERMINATE 1", "unused-undefined", 1, "GONE is not defined"),
    (H + "GENERATE 10| TERMINATE" + " " * 30 + "1| GENERATE 5| TERMINATE 1", "late-operand", 3,
     "OPERCOL"),
    (CLASSIC + "GENERATE 10| TERMINATE 1| END| START 1", "after-end", 5, "not read"),
    (H + "GENERATE 10| ADVANSE 1| TERMINATE 1", "loose-verb", 3, "as ADVANCE"),
    ("GENERATE 20, 3" + T, "skipped-operand", 1, "--compat this would be '20,,3', and without it "
     "is '20,3'"),
    (G + "TRANSFER ,\tOut|Out TERMINATE 1", "skipped-operand", 2, "',,Out'"),
    (G + "ADVANCE (5+-2)" + T, "plus-minus", 2, "write ADVANCE 5,2"),
    (H + "GENERATE 9+-3| TERMINATE 1", "plus-minus", 2, "write GENERATE 9,3"),
    (CLASSIC + "GENERATE 9 +/- 3| TERMINATE 1", "plus-minus", 2, "starts the comment"),
    (" GENERATE 10| TERMINATE 1| END", "guessed-dialect", 3, "--dialect h or --dialect classic"),
    (" STORAGE S$A,2| GENERATE (Uniform(1,2,3))| TERMINATE 1", "guessed-dialect", 1,
     "only GPSS World has Uniform"),
    (G + "TEST L Hall,4,Out|QUEUE Hall|DEPART Hall|Out TERMINATE 1", "unset-name", 2, "Q$HALL"),
    ("Bays STORAGE 3|" + G + "TEST E Bays,0" + T, "unset-name", 3, "S$BAYS"),
    (G + "TEST L Out,50,Out|Out TERMINATE 1", "unset-name", 2, "N$OUT"),
    (CLASSIC + "GENERATE 10| TEST L HALL,4| SAVEVALUE 1,1| ADVANCE 1| QUEUE HALL| DEPART HALL"
     "| TERMINATE 1", "unset-name", 3, "Q$HALL"),
    (H + "GENERATE GAP| TERMINATE 1|GAP VARIABLE 7", "unset-name", 2, "V$GAP"),
    (G + "LOGIC S LS2" + T, "sna-as-name", 2, "LS2 is an SNA, not a name"),
    (G + "SAVEVALUE X1+,1" + T, "sna-as-name", 2, "write 1, or"),
    (G + "SAVEVALUE X$Sum+,1|SAVEVALUE Tally,1|FAVAIL 1" + T, "sna-as-name", 2, "write SUM"),
    (G + "FUNAVAIL M1" + T, "sna-as-name", 2, "M1_"),
    (CLASSIC + "GENERATE 10| FAVAIL S1| TERMINATE 1", "sna-as-name", 3, "S1_"),
    ("Bays STORAGE 3|" + G + "SEIZE Bays|RELEASE Bays" + T, "wrong-class", 3, "BAYS is a storage"),
    ("Bays STORAGE 3|" + G + "GATE NU Bays,Out|ENTER Bays|LEAVE Bays|Out TERMINATE 1",
     "wrong-class", 3, "GATE SNF"),
    (H + "GENERATE 10| GATE SNF JOE,OUT| SEIZE JOE| RELEASE JOE|OUT TERMINATE 1", "wrong-class", 3,
     "JOE is a facility"),
    ("Waits QTABLE Hal,0,1,5|" + G + "QUEUE Hall|DEPART Hall" + T, "empty-table", 1,
     "did you mean HALL?"),
    (CLASSIC + "GENERATE 10| TERMINATE 1|4 TABLE M1,0,1,5", "empty-table", 4, "tabulates table 4"),
    (G + "TERMINATE 1|GENERATE 100|RESET|TERMINATE", "misplaced-command", 4, "RESET is a command"),
    (G + "Age EQU M1" + T, "misplaced-command", 2, "ASSIGN or SAVEVALUE"),
    (H + "INTEGER &N| GENERATE 10| LET &N=&N+1| TERMINATE 1", "misplaced-command", 4, "BLET"),
    (H + "GENERATE 10| RMULT XID1| TERMINATE 1", "misplaced-command", 3, "BRMULT"),
    ("Rota FUNCTION C1,D2|60,1/120,4|Crew STORAGE FN$Rota|" + G + "TERMINATE 1", "evaluated-once",
     3, "a capacity is evaluated once"),
    ("INITIAL X$Size,2|Crew STORAGE X$Size|" + G + "SAVEVALUE Size,5" + T, "evaluated-once", 2,
     "BSTORAGE"),
    ("Slow EQU 1+C1/60|" + G + "ADVANCE Slow" + T, "evaluated-once", 1, "V$SLOW"),
    (G + "TEST G 4,(Q$Hall+Q1)|QUEUE Hall|DEPART Hall" + T, "blocked-arrivals", 2, "turned away"),
    (G + "TEST LE Q$Hall,3|QUEUE Hall|DEPART Hall" + T, "blocked-arrivals", 2, "without operand C"),
    (H + "GENERATE 10| GATE SNF BAYS| ENTER BAYS| LEAVE BAYS| TERMINATE 1", "blocked-arrivals", 3,
     "without operand B"),
    ("GENERATE (Exponential(1,0,6))|ADVANCE 4" + T + "|GENERATE 600" + T + "|START 1", "early-end",
     3, "timer on line 5"),
    (G + "SEIZE Desk|RELEASE Desk" + T + "|GENERATE 60" + T + "|START 8", "early-end", 4,
     "with no operand"),
    # Rates of 3 and 40 in 600 units are means of 200 and 15.
    ("Load FUNCTION AC1,D2|600,3/1200,40|GENERATE (Exponential(1,0,600/FN$Load))" + T,
     "varying-rate", 3, "from 200 to 15"),
    (H + "GENERATE RVEXPO(1,FN(GAP))| TERMINATE 1|HOUR VARIABLE C1@1440|GAP FUNCTION V(HOUR),D2|"
     "720,5/1440,300", "varying-rate", 2, "from 300 to 5"),
    ("INITIAL X$Gap,500|GENERATE (Exponential(1,0,X$Gap))" + T + "|GENERATE 900|SAVEVALUE Gap,5|"
     "TERMINATE", "varying-rate", 2, "from 500 to 5"),
    ("RMULT 41,41|SHOW RN1-RN2", "unrelated-seeds", 1, "streams 1 and 2"),
    ("RMULT 47|SHOW RN1|RMULT 2147483600", "unrelated-seeds", 3, "antithetic"),
    (H + "RMULT -500| GENERATE 5,2| TERMINATE 1", "unrelated-seeds", 2, "antithetic"),
]

# Each looks like one of the above, and is right.
SOUND = [
    G + "TRANSFER ,Out|TERMINATE|Out TERMINATE 1",
    G + "TRANSFER SBR,Work,1|SEIZE Desk|TRANSFER SBR,Free,1" + T
    + "|Free RELEASE Desk|Work ADVANCE 1|TRANSFER P,1,1",
    G + "ASSIGN 1,(RN1@2)|TEST E P1,1,On|SEIZE Desk|On ADVANCE 1|TEST E P1,1,Out|RELEASE Desk|"
    "Out TERMINATE 1",
    "Stock STORAGE 9|" + G + "ENTER Stock|TERMINATE|" + G + "LEAVE Stock" + T,
    G + "SEIZE Desk|ASSIGN 1,Desk|RELEASE P1" + T,
    "Desk EQU 2|" + G + "SEIZE Desk|RELEASE 2" + T,
    G + "QUEUE Line|LINK Hall,FIFO,Go|Go DEPART Line|UNLINK Hall,Go,1" + T,
    G + "QUEUE Line|SPLIT 1,Kin|TERMINATE|Kin DEPART Line" + T,
    G + "ASSIGN 1,3|Again SAVEVALUE 1+,1|LOOP 1,Again|Draw TEST L RN1,500,Draw" + T,
    "INITIAL LS$Door,1|" + G + "GATE LS Door|GATE LR Closed" + T,
    G + "ASSIGN Colour,Red|TEST E P$Colour,Red" + T,
    "PROCEDURE Pick(Desk) RETURN Desk1;|" + G + "SEIZE (Pick(1))|RELEASE Desk1" + T,
    G + "ADVANCE (Normal(1,10,2))|ADVANCE (Abs(Normal(1,1,2)))" + T,
    CLASSIC + "GENERATE ,,,3| SEIZE 1| ADVANCE P1| RELEASE 1| TERMINATE 1",
    "Level INTEGRATE 1,5,Full|Level EQU 0|Full ADVANCE 1" + T,
    "GENERATE (Uniform(1, 2, 3)),  ; spaced, but within brackets|WRITE \"a, b\"" + T,
    CLASSIC + "GENERATE 9,3   9+-3 MINUTES| TERMINATE 1",
    G + "ASSIGN 1,2|SAVEVALUE P1,3|SAVEVALUE X2,1|QUEUE 1|SAVEVALUE Q1+,1|DEPART 1" + T,
    "Bays STORAGE 3|" + G + "QUEUE Bays|ENTER Bays|SEIZE Bays|RELEASE Bays|LEAVE Bays|DEPART Bays"
    + T,
    "Waits QTABLE 2,0,1,5|Yield_Residuals TABLE ,0,1,5|" + G + "QUEUE XN1|DEPART XN1" + T,
    G + "Size VARIABLE P1|INITIAL X1,2|ASSIGN 1,X1" + T + "|START 1|Then EQU AC1|RESET",
    "Rota FUNCTION AC1,D2|60,1/120,4|Crew STORAGE FN$Rota|" + G + "TERMINATE 1|START 6|"
    "Crew STORAGE FN$Rota|START 6",
    # A full buffer blocks the machine before it.
    G + "QUEUE In|SEIZE Mill|DEPART In|TEST L Q$Out,2|QUEUE Out|RELEASE Mill|DEPART Out" + T,
    # The run ends at a rare failure, or after 100 customers, or else at the time limit.
    G + "TRANSFER .001,,Fail|TERMINATE|Fail TERMINATE 1|GENERATE 9000" + T + "|START 1",
    "GENERATE (Exponential(1,0,8000))" + T + "|GENERATE 9000" + T + "|START 1",
    G + "SEIZE Desk|RELEASE Desk" + T + "|GENERATE 9000|TERMINATE 100|START 100",
    # A small rise loses half an arrival, and a timetable loses none.
    "Gap FUNCTION AC1,D2|600,3/1200,2|GENERATE (Exponential(1,0,FN$Gap))" + T,
    "Gap FUNCTION AC1,D2|0,600/1200,2|GENERATE FN$Gap" + T,
    "RMULT 41,41|SHOW RN1|RMULT 41|SHOW RN1",
]

SLIPS = [
    (G + "ADVANCE 4-10" + T, "write ADVANCE 7,3"),
    (G + "ADVANCE 7+-3" + T, "write ADVANCE 7,3"),
    ("GENERATE 7 \u00b1 3" + T, "write GENERATE 7,3"),
    (G + "ADVANCE (Port.Tugs.Tow (3))" + T, "Port.Tugs.Tow is a call of GPSS Studio's"),
    (G + "RMULT XN1" + T, "RMULT is a command, which no transaction runs"),
    (G + "END|TERMINATE 1", "END is not part of the dialect world"),
    (G + "ADVANSE 3" + T, "did you mean ADVANCE?"),
    (G + "TRANSFER ,Finsh|Finish TERMINATE 1", "did you mean FINISH?"),
    ("Tellers STORAGE 2|" + G + "ENTER Teller" + T, "did you mean TELLERS?"),
    (G + "ADVANCE (Exponentail(1,0,2))" + T, "did you mean EXPONENTIAL?"),
    (G + "ADVANCE (Exponential(1,2))" + T, "(stream, locate, scale)"),
    (G + "ADVANCE (2*3)" + T, "#"),
    (G + "ENTER Pool" + T, "add a line that begins: POOL STORAGE"),
    (G + "ADVANCE Exponential(1,0,2)" + T, "(Exponential(1,0,2))"),
    (G + "ADVANCE (2,5#C1)" + T, "2.5"),
    ("Mean EQU 2,5", "2.5"),
    (G + "TRANSFER 0,25,One,Two|One TERMINATE|Two TERMINATE 1", "0.25"),
    (G + "SEIZE \u0421pu" + T, "retype the word as Cpu"),
    ("SHOW \u201ctext\u201d", 'write "'),
    ("SHOW (5\u20133)", "write -"),
    ("Few FUNCTION RN1,D3|.5,1/1,2", "add the rest, or write D2"),
    (G + "TEST Q1,3" + T, "as in TEST L Q$Line,3"),
    ("Mean = 5|GENERATE Mean" + T, "as in: Mean EQU 5"),
    ("GENERATE 5 // arrivals" + T, "a comment starts with ';'"),
    ("Timer 1 GENERATE 480" + T, "a label is one word"),
    (G + "TRANSFER Out|Out TERMINATE 1", "write TRANSFER ,OUT"),
]


class Messages(CommandTest):
    def check(self, model: str, *options: str, status: int = 0) -> str:
        self.write("m.gps", model.replace("|", "\n") + "\n")
        return self.gpssc("check", "m.gps", *options, status=status).stderr

    def test_each_warning_stands_alone_and_obeys_its_options(self) -> None:
        for model, name, line, text in FAULTY:
            with self.subTest(model):
                messages = self.check(model)
                self.assertEqual(re.findall(r"^m.gps:(\d+):\d+: warning: .* \[-W(.*)\]$", messages,
                                            re.MULTILINE), [(str(line), name)])
                self.assertIn(text, messages)
                self.assertEqual(self.check(model, f"-Wno-{name}", "-Werror"), "")
                self.assertIn(f"[-Werror={name}]", self.check(model, f"-Werror={name}", status=1))

    def test_every_warning_is_tested_documented_and_in_the_help(self) -> None:
        names = re.findall(r'^WARNING\(\w+, "(.*?)"',
                           (ROOT / "compiler/source/warnings.def").read_text(), re.MULTILINE)
        self.assertEqual(set(names), {name for _, name, _, _ in FAULTY})
        help_text = self.gpssc("--help").stdout
        for name in names:
            self.assertIn(f"\n| `{name}` |", (ROOT / "docs/reference/diagnostics.md").read_text())
            self.assertIn(f"\n  {name} ", help_text)

    def test_sound_models_draw_none(self) -> None:
        for model in SOUND:
            with self.subTest(model):
                self.assertEqual(self.check(model), "")

    def test_examples_and_benchmarks_draw_none(self) -> None:
        for model in *ROOT.glob("examples/**/*.gps"), *ROOT.glob("tests/bench/*.gps"):
            self.gpssc("check", "-Werror", model)

    def test_test_models_draw_none_by_accident(self) -> None:
        """A model that misbehaves on purpose says so, as in `; warns: never-freed`."""
        for model in ROOT.glob("tests/models/**/*.gps"):
            expected = Expectations(model)
            dialect = re.findall(r"--dialect[ =](\w+)", " ".join(expected.words("args")))
            run = execute(self.folder, gpssc_path(), "check", model,
                          *(f"--dialect={name}" for name in dialect),
                          *(word for word in expected.words("args") if word == "--compat"))
            with self.subTest(model.name):
                self.assertEqual(set(re.findall(r"\[-W(.*)\]$", run.stderr, re.MULTILINE)),
                                 set(expected.words("warns")))

    def test_later_options_win(self) -> None:
        model = G + "TERMINATE"
        self.assertEqual(self.check(model, "-Wno-all"), "")
        self.assertIn("warning:", self.check(model, "-Wno-all", "-Wendless-run"))
        self.assertIn("warning:", self.check(model, "-Werror", "-Wno-error=endless-run"))
        self.assertIn("error:", self.check(model, "-Werror", status=1))
        self.assertIn("did you mean 'endless-run'?", self.check(model, "-Wno-endles-run", status=2))

    def test_a_name_mistyped_once(self) -> None:
        self.assertIn("RELEASE of the facility ROBOR; did you mean ROBOT?",
                      self.check(G + "SEIZE Robot|ADVANCE 1|RELEASE Robor" + T))

    def test_slips_show_their_mend(self) -> None:
        for model, mend in SLIPS:
            with self.subTest(model):
                self.assertIn(mend, self.check(model, status=1).splitlines()[0])

    def test_undefined_names_that_nothing_reaches(self) -> None:
        spares = ("Spare VARIABLE V$Gone+FN$Lost+MX$Grid(1,1)+N$Nowhere|"
                  "PROCEDURE Idle() RETURN BV$Missing+V$Spare;|")
        model = spares + G + "TERMINATE 1|ENTER Pool|TABULATE Times|TRANSFER .5,Here,There|START 3"
        self.assertEqual(self.check(model).count("[-Wunused-undefined]"), 9)
        self.assertEqual(reports(self.gpssc("run", "m.gps").stdout)[0]["BLOCK 2 entries"], "3")
        messages = self.check(spares + G + "ADVANCE (Idle())" + T, status=1)
        self.assertEqual(messages.count("error:"), 5)
