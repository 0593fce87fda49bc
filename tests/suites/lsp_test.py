"""The language server's answers, over its protocol. In a text, a ‸ marks the cursor."""
import re

from tests.harness.lsp_client import Client, Json, covered, edited, position
from tests.harness.support import CommandTest

SHOP = """\
; The Line at the shop 😀
Desks   STORAGE 2
Mean    EQU 5
Stay    QTABLE Line,0,1,10
        GENERATE (Exponential(1,0,Mean))
        TEST L Q$Line,3,Away       ; is Line short?
Again   QUEUE Line
        ENTER Desks
        DEPART line
        SEIZE Till
        ADVANCE (Twice(Mean))
        RELEASE Till
        LEAVE Desks
        SAVEVALUE Note,"Line"
        TRANSFER .1,,Again
Away    TERMINATE 1
PROCEDURE Twice(Mean) BEGIN
    TEMPORARY Sum; /* Mean */
    Sum = Mean + Mean;
    IF (Sum > QM$LINE) THEN GOTO Away;
    Away: RETURN Sum;
END;
        START 10
"""

DECK = """\
* dialect: h
         INTEGER    &COUNT,&TIMES(3)
         STORAGE    S(POOL),2
USE      STARTMACRO
         QUEUE      LINE
         SEIZE      #A         LINE is joined first
         DEPART     LINE
         ADVANCE    &TIMES(1)+Q(LINE)
         RELEASE    #A
         ENDMACRO
SPARE    STARTMACRO
         TEST L     Q$LINE,#A
         ENDMACRO
         GENERATE   5
USE      MACRO      CPU
USE      MACRO      DISK
         BLET       &COUNT=_
                    &COUNT+FR(CPU)
GO       TERMINATE  1
         DO         &COUNT=1,2
         START      5
         ENDDO
         END
"""


class ServerTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.uri = (self.folder / "shop.gps").as_uri()
        self.client = self.start()

    def start(self, *options: str, **params: Json) -> Client:
        client = Client(self.folder, *options)
        self.addCleanup(lambda: self.assertEqual(client.shut_down(), 0))
        client.initialize(**params)
        return client

    def reply(self, method: str, marked: str, **params: Json) -> Json:
        self.text = marked.replace("‸", "")
        self.client.open(self.uri, self.text)
        return self.client.ask(method, self.uri, position=position(marked, marked.index("‸")),
                               **params)

    def ask(self, method: str, marked: str, **params: Json) -> Json:
        reply = self.reply(method, marked, **params)
        self.assertNotIn("error", reply)
        return reply["result"]

    def problems(self, text: str) -> list[Json]:
        self.client.open(self.uri, text)
        return self.client.problems(self.uri)


def at(text: str, marked: str) -> str:
    """Puts the cursor in the first such piece of the text."""
    assert marked.replace("‸", "") in text
    return text.replace(marked.replace("‸", ""), marked, 1)


class Diagnostics(ServerTest):
    def test_sound_models_have_none(self) -> None:
        self.assertEqual(self.problems(SHOP), [])
        self.assertEqual(self.problems(DECK), [])

    def test_they_are_those_of_check(self) -> None:
        for text in (SHOP.replace("LEAVE Desks", "LEAVE Disks").replace("SEIZE", "SIEZE"),
                     SHOP.replace("RELEASE Till", "BUFFER"), DECK.replace("DISK", "3+")):
            self.write("shop.gps", text)
            problems = self.problems(text)
            status = int(any(problem["severity"] == 1 for problem in problems))
            said = self.gpssc("check", "shop.gps", status=status).stderr
            self.assertTrue(problems)
            self.assertEqual(
                [(str(problem["range"]["start"]["line"] + 1), problem["message"],
                  problem.get("code", "")) for problem in problems],
                re.findall(r"(?m)^shop.gps:(\d+):\d+: \w+: (.*?)(?: \[-W(.*)\])?$", said))

    def test_positions_count_utf16_under_any_line_end(self) -> None:
        lines = ['\tSHOW (Catenate("Касса 😀",V$Lost))', "; 😀", "\tSEIZE Касса", "\tLEAVE Gone"]
        for mark, end in ("", "\n"), ("\ufeff", "\r\n"), ("", "\r"):
            text = mark + end.join(lines)
            self.assertEqual([covered(text, problem["range"]) for problem in self.problems(text)],
                             ["Lost", "К", "Gone"])

    def test_edits_apply_in_utf16(self) -> None:
        text = '\ufeffSHOW (Catenate("😀я",1))\r\nSHOW 2\rSHOW 3'
        self.assertEqual(self.problems(text), [])
        for old, new in ("1", "V$One"), ("2\rSHOW 3", "V$Two"):
            start = text.index(old)
            self.client.change(self.uri, new, position(text, start),
                               position(text, start + len(old)))
            text = text.replace(old, new)
        self.assertEqual([covered(text, problem["range"])
                          for problem in self.client.problems(self.uri)], ["One", "Two"])

    def test_an_unfinished_procedure_leaves_the_rest_alone(self) -> None:
        for opening in "PROCEDURE Half(a) BEGIN\n a = 1;\n", "PROCEDURE Half(\n":
            text = SHOP.replace("Desks   STORAGE", opening + "Desks   STORAGE")
            self.assertEqual(len(self.problems(text)), 1)

    def test_an_error_in_a_macro_is_shown_at_its_fix_or_else_at_each_call(self) -> None:
        for wrong, places in ("DEART  ", ["DEART"]), ("DEPART ?", ["USE", "USE"]):
            text = DECK.replace("DEPART     ", wrong)
            self.assertEqual([covered(text, each["range"]) for each in self.problems(text)], places)

    def test_a_container_or_a_report_gets_one(self) -> None:
        body = "{\\rtf1\\ansi{\\fonttbl}\n" + " GENERATE 1\\par\n" * 50 + "}\n\0"
        for text, words in (("\ufffd\x07\0\0" + body, "gpssc text"), (body, "gpssc text"),
                            ("G\0E\0N\0\n\0" * 9, "UTF-16"),
                            ("GPSS World Simulation Report\n a b\n c d\n", "report")):
            (problem,) = self.problems(text)
            self.assertIn(words, problem["message"])
            self.assertIsNone(self.ask("hover", text[:-3] + "‸" + text[-3:]))

    def test_any_uri_is_given_back_as_it_came(self) -> None:
        for uri in "untitled:Untitled-1", "file:///c%3A/%D0%98/a%20b.gps", "vfs://host/a.gps":
            self.client.open(uri, " SHOW V$Gone\n")
            self.assertEqual(len(self.client.problems(uri)), 1)
            self.client.close(uri)
            self.assertEqual(self.client.problems(uri), [])

    def test_settings(self) -> None:
        text = " GENERATE 1\n ADVANCE (2*3)\n TERMINATE 1\n SEIZE Idle\n TERMINATE\n START 1\n"

        def codes() -> list[tuple[int, str | None]]:
            return [(each["severity"], each.get("code")) for each in self.client.problems(self.uri)]

        def configure(**settings: Json) -> None:
            self.client.notify("workspace/didChangeConfiguration",
                               {"settings": {"gpssc": settings}})

        self.client = self.start("--stdio", "--dialect", "h",
                                 initializationOptions={"warnings": ["error=unreachable"]})
        self.client.open(self.uri, text)
        self.assertEqual(codes(), [(1, "unreachable")])
        configure(dialect="world")
        self.assertEqual(codes(), [(1, None)])
        configure(dialect="auto", warnings=["-Wno-unreachable"])
        self.assertEqual(codes(), [])
        configure(dialect="hh")
        self.assertEqual(codes(), [(2, "unreachable")])
        self.assertRegex("".join(self.client.notices), "'dialect' must be")


class QuickFixes(ServerTest):
    def test_each_restores_the_model(self) -> None:
        for text, right, wrong in [
                (SHOP, "LEAVE Desks", "LEAVE Disks"), (SHOP, "SEIZE", "SIEZE"),
                (SHOP, ",,Again", ",,(Agian)"), (SHOP, "(Twice(", "(Twise("),
                (SHOP, "Q$Line", "Q$Lime"), (SHOP, "RELEASE Till", "RELEASE Tall"),
                (SHOP, "0,Mean", "0,Meen"), (SHOP, "ENTER", "ЕNTER"), (SHOP, "Again ", "Again: "),
                (SHOP, "(Twice(Mean))", "Twice(Mean)"), (DECK, "&TIMES(1)", "&TIMS(1)"),
                (SHOP, "TEST L", "TEST LT"), (SHOP, "RETURN Sum", "RETURN Summ"),
                (SHOP.replace("TEST L Q$Line,3", "GATE SNE Desks"), "SNE", "SNEE"),
                (SHOP.replace(".1,,", "BOTH,Away,"), "BOTH", "BOHT"),
                (SHOP.replace("TRANSFER .1,,", "LINK 1,FIFO,"), "FIFO", "FIF"),
                (SHOP.replace("START 10", "START 10,NP"), ",NP", ",NPP"),
                (DECK, "USE      MACRO", "USED      MACRO"),
                *((SHOP.replace("(Twice(Mean))", right), right, wrong) for right, wrong in [
                    ("(2#3)", "2*3"), ("(2#3)", "(2*3)"), ("(1+(2#3))", "1+(2*3)")]),
                (SHOP + "Six VARIABLE 2#3\n", "2#3", "2*3"),
                (DECK, "DEPART", "DEPARD"), (SHOP.replace(".1,,", ","), ",Again", "Again")]:
            with self.subTest(wrong):
                broken = text.replace(right, wrong, 1)
                span = self.problems(broken)[-1]["range"]
                actions = self.client.ask("codeAction", self.uri, range=span, context={})["result"]
                self.assertEqual(edited(broken, actions[0]["edit"]["changes"][self.uri]),
                                 text.replace(right, ",,(Again)") if "(Agian" in wrong else text)


class Hover(ServerTest):
    def hover(self, marked: str) -> str:
        return str(self.ask("hover", marked)["contents"]["value"])

    def test_an_operand_is_that_of_this_block(self) -> None:
        self.assertRegex(self.hover(" TRANSFER SBR,Sub,‸1\n"), "Operand C of TRANSFER.*parameter")
        self.assertNotIn("parameter", self.hover(" TRANSFER BOTH,One,‸2\n"))
        self.assertIn("Operand D of GENERATE", self.hover("* dialect: classic\n GENE ,,,‸1 ONE\n"))
        self.assertIn("Operand C of GENERATE", self.hover(" GENERATE 1,,‸,4\n"))
        self.assertIn("Operand B of ADVANCE", self.hover(" ADVANCE Q$,‸2\n"))

    def test_words(self) -> None:
        self.assertRegex(self.hover(at(SHOP, "‸Q$Line")),
                         r"(?s)Q.*queue.*line 7.*Operand A of TEST")
        self.assertRegex(self.hover(at(SHOP, "ENTER De‸sks")), r"(?s)storage.*Desks   STORAGE 2")
        self.assertRegex(self.hover(at(SHOP, "EN‸TER")), r"(?s)ENTER A.*\*\*B")
        self.assertIn("less", self.hover(at(SHOP, "TEST ‸L")).lower())
        self.assertIn("stream", self.hover(at(SHOP, "Expo‸nential")))
        self.assertIn("local", self.hover(at(SHOP, "= Me‸an")))
        self.assertIn("facility", self.hover(at(DECK, "F‸R(CPU)")))

    def test_comments_have_none(self) -> None:
        for marked in at(SHOP, "is Li‸ne"), at(SHOP, "/* Me‸an"), at(DECK, "LI‸NE is"):
            self.assertIsNone(self.ask("hover", marked))


class Signatures(ServerTest):
    def active(self, marked: str) -> tuple[str, str]:
        answer = self.ask("signatureHelp", marked)
        signature = answer["signatures"][0]
        return signature["label"], signature["parameters"][answer["activeParameter"]]["label"]

    def test_the_active_part(self) -> None:
        for line, form, part in [
                (" GENERATE 1,,‸", "GENERATE", "C"), ("Top TEST G Q1,(Max(1,2)),‸", "TEST", "C"),
                (" GENERATE ‸5,2", "GENERATE", "A"),
                (' SAVEVALUE 1,"a,b‸', "SAVEVALUE", "B"),
                (" ADVANCE (Normal(‸", "Normal", "stream"),
                (" ADVANCE (Twice((1+‸", "Twice", "Mean"),
                (" ADVANCE (Twice(1)),‸", "ADVANCE", "B")]:
            label, parameter = self.active(SHOP + line)
            self.assertRegex(label, f"(?i)^{form}")
            self.assertRegex(parameter, rf"^\[?{part}\b")
        self.assertIsNone(self.ask("signatureHelp", " GENERATE 1 ; a,‸"))


class Completion(ServerTest):
    def offered(self, marked: str) -> set[str]:
        return {item["label"] for item in self.ask("completion", marked)}

    def test_only_what_fits(self) -> None:
        for line, labels in [
                (" ENTER ‸", {"Desks"}), ("Top LEAVE De‸", {"Desks"}),
                (" ENTER ‸ ; note", {"Desks"}), (" GATE U ‸", {"Till"}),
                (" TRANSFER ,‸", {"Again", "Away"}), (" TRANSFER .5,Away,Ag‸", {"Again", "Away"}),
                (" TEST G Q$‸", {"Line"}), (" ADVANCE (2#(1+SR$‸", {"Desks"}),
                (" GATE SF ‸", {"Desks"}), (" LOGIC ‸", {"S", "R", "I"}), (" TABULATE ‸", {"Stay"}),
                (" TEST ‸", {"E", "NE", "G", "GE", "L", "LE"}), (" START 1,‸", {"NP"}),
                (" ENTER Desks ; ‸", set()), (' SHOW "Q$‸', set()), (" ADVANCE 1‸", set()),
                ("PROCEDURE New() BEGIN\n Top: GOTO ‸", {"Top"})]:
            for rest in "", "\n TERMINATE\n":
                self.assertEqual(self.offered(SHOP + line + rest), labels, line)

    def test_gpss_h(self) -> None:
        for line, labels in [(" ENTER ‸", {"POOL"}), (" ADVANCE Q(‸", {"LINE"}),
                             (" BLET &COUNT=&‸", {"&COUNT", "&TIMES"}), (" SEIZE CPU ‸", set()),
                             (" BLET &COUNT=_\n FR(‸", {"CPU", "DISK"})]:
            self.assertEqual(self.offered(DECK.replace("GO ", line + "\nGO ")), labels, line)

    def test_verbs_are_the_dialects(self) -> None:
        for line in "‸", "  EN‸", "Top ‸", "Top GEN‸", "Start GEN‸ERATE 1":
            self.assertEqual(self.offered(SHOP + line) & {"ENTER", "OPEN", "BLET", "Desks"},
                             {"ENTER", "OPEN"}, line)
        self.assertEqual(self.offered(at(DECK, "\n‸GO")) & {"OPEN", "BLET", "USE"}, {"BLET", "USE"})

    def test_values_follow_the_scope(self) -> None:
        wanted = {"Mean", "Sum", "AC1", "Q$", "Twice", "WHILE", "Desks"}
        self.assertEqual(self.offered(SHOP + " ADVANCE (‸") & wanted,
                         {"Mean", "AC1", "Q$", "Twice"})
        self.assertEqual(self.offered(at(SHOP, "Mean + ‸Mean")) & wanted, wanted - {"Desks"})

    def test_labels_and_entities_come_last_where_they_are_values(self) -> None:
        for marked, names in [
                (SHOP + "Way FUNCTION RN1,D2\n.5,Again/1,‸", {"Away", "Desks"}),
                (SHOP + " ASSIGN Ret,Aw‸", {"Away", "Till"}),
                (at(SHOP, "Mean + ‸Mean") + "Grid MATRIX ,2,2\n", {"Grid"}),
                (at(DECK, "MACRO      ‸DISK"), {"CPU", "POOL", "GO"})]:
            items = self.ask("completion", marked)
            order = {item["label"]: item["sortText"] for item in items}
            for name in names:
                self.assertGreater(order[name][0], order["AC1"][0], name)
                self.assertEqual([item["label"] for item in items].count(name), 1)

    def test_a_label_straight_after_transfer_brings_its_comma(self) -> None:
        items = {item["label"]: item for item in self.ask("completion", SHOP + " TRANSFER Aw‸")}
        self.assertIn("BOTH", items)
        self.assertEqual(edited(self.text, [items["Away"]["textEdit"]]), SHOP + " TRANSFER ,Away")


class Navigation(ServerTest):
    def lines(self, method: str, marked: str, **params: Json) -> list[int]:
        return [each["range"]["start"]["line"] + 1 for each in self.ask(method, marked, **params)]

    def test_definitions(self) -> None:
        broken = SHOP.replace("STORAGE 2", "STORAGE 2+").replace("Sum = Mean +", "Sum = Mean + +*")
        for text in SHOP, broken:
            for marked, line in [("LEAVE ‸Desks", 2), ("3,Away‸", 16), ("GOTO Aw‸ay", 21),
                                 ("Twice(Me‸an))", 3), ("= Me‸an", 17), ("(Tw‸ice", 17),
                                 ("‸Q$Line", 7), ("RELEASE Ti‸ll", 10), ("RETURN S‸um", 18)]:
                self.assertEqual(self.lines("definition", at(text, marked)), [line], marked)
        self.assertEqual(self.lines("definition", at(DECK, "U‸SE      MACRO")), [4])
        self.assertEqual(self.lines("definition", at(DECK, "&TI‸MES(1)")), [2])
        self.assertEqual(self.lines("definition", " TRANSFER ,No‸where"), [])

    def test_references(self) -> None:
        self.assertEqual(self.lines("references", at(SHOP, "Q$‸Line")), [4, 6, 7, 9, 20])
        self.assertEqual(self.lines("documentHighlight", at(DECK, "Q(‸LINE")), [5, 7, 8, 12])
        self.assertEqual(self.lines("references", at(SHOP, "‸Desks"),
                                    context={"includeDeclaration": False}), [8, 13])

    def test_outline(self) -> None:
        self.client = self.start(capabilities={"textDocument": {"documentSymbol": {
            "hierarchicalDocumentSymbolSupport": True}}})
        symbols = self.ask("documentSymbol", "‸" + SHOP.replace("QUEUE Line", "QUEUE Line,("))
        self.assertEqual([(each["name"], each["detail"]) for each in symbols],
                         [("Desks", "storage"), ("Mean", "named value"), ("Stay", "table"),
                          ("GENERATE (Exponential(1,0,Mean))", "segment"),
                          ("Again", "QUEUE"), ("Line", "queue"), ("Till", "facility"),
                          ("Note", "savevalue"), ("Away", "TERMINATE"), ("Twice", "procedure")])
        self.assertEqual([each["name"] for each in symbols[-1]["children"]],
                         ["Mean", "Sum", "Away"])
        self.assertRegex(covered(self.text, symbols[-1]["range"]), r"(?s)^PROCEDURE.*END;$")

    def test_each_segment_is_in_the_outline_once(self) -> None:
        text = "‸ GENERATE   ,,,1 ; one\nTop GENERATE 2\n generate\n"
        self.assertEqual([each["name"] for each in self.ask("documentSymbol", text)],
                         ["GENERATE ,,,1", "Top", "GENERATE"])


class Rename(ServerTest):
    def check(self, template: str, name: str = "Fresh") -> None:
        """From each name in «», just those are renamed."""
        for match in re.finditer("«", template):
            marked = re.sub("[«»]", "", template[:match.end()] + "‸" + template[match.end():])
            span = self.ask("prepareRename", marked)["range"]
            self.assertEqual(covered(self.text, span),
                             template[match.end():template.index("»", match.end())])
            changes = self.ask("rename", marked, newName=name)["changes"]
            self.assertEqual(edited(self.text, changes[self.uri]), re.sub("«.*?»", name, template))

    def refusal(self, marked: str, name: str) -> str:
        return str(self.reply("rename", marked, newName=name)["error"]["message"])

    def test_names_keep_their_scopes(self) -> None:
        self.check(re.sub(r"(?im)(line(?=[,)]|$))", r"«\1»", SHOP))
        self.check(re.sub(r"(?m)(^Mean|Mean(?=\)\)))", r"«\1»", SHOP))
        self.check(re.sub(r"(Mean(?=\) B| \+|;))", r"«\1»", SHOP))
        self.check(re.sub(r"(Away(?= ))", r"«\1»", SHOP))
        self.check(re.sub(r"(Away(?=[;:]))", r"«\1»", SHOP))
        self.check(re.sub(r"(Twice)", r"«\1»", SHOP))

    def test_macros_and_ampervariables(self) -> None:
        self.check(re.sub(r"(LINE(?! is))", r"«\1»", DECK))
        self.check(re.sub(r"(CPU)", r"«\1»", DECK))
        self.check(re.sub(r"(USE)", r"«\1»", DECK))
        self.check(re.sub(r"(&COUNT)", r"«\1»", DECK), "&N")

    def test_logical_files(self) -> None:
        self.check("* dialect: h\n«OUT» FILEDEF 'OUT'\nOUT STARTMACRO\n"
                   " BPUTSTRING FILE=«OUT»,(#A)\n ENDMACRO\n"
                   " PUTPIC FILE=«OUT»,(1+)\nOUT *\n CLOSE «OUT»\n")

    def test_lines_with_errors(self) -> None:
        self.check(" SIEZE «Desk» ; Desk\n TEST X F$«desk»,1\n"
                   " ADVANCE (1+),(FR$«Desk» 2),\"Desk\"\n"
                   " ASSIGN *,«Desk»\n Pick FUNCTION RN1,E3\n.5,F$«Desk»/1,\n QUEUE Q$\n"
                   "PROCEDURE One(Desk) RETURN Desk +;\nPROCEDURE Two() RETURN 1 2 F$«Desk»;\n")
        self.check("«Касса» STORAGE 1 ; Касса 😀\r\n ENTER «касса»\r\n"
                   " TEST G S$«Касса»,1\r\n")

    def test_other_dialects_and_jobs(self) -> None:
        self.check("; dialect: pc\n10 «Top» GENERATE 1\n"
                   "20 TRANSFER BOTH Away\n20 TRANSFER ,«TOP»\n")
        self.check("* dialect: classic\n «ONE» STORAGE 2\n INITIAL X$TWO,1/X$«ONE»,2  ONE\n JOB\n"
                   " ONE STORAGE 3\n")

    def test_columns_are_kept_where_they_matter(self) -> None:
        marked = at(DECK.replace("TERMINATE  1", "TERMINATE      1"), "\nG‸O")
        changes = self.ask("rename", marked, newName="GOAWAY")["changes"]
        self.assertIn("\nGOAWAY   TERMINATE      1\n", edited(self.text, changes[self.uri]))
        self.assertIn("read differently", self.refusal(marked, "GOAWAYFROMHERE"))

    def test_refusals(self) -> None:
        for words, names in [("letter", ["", "2nd", "a b", "&I"]), ("Latin", ["Касса"]),
                             ("SNA", ["Q1", "ac1"]), ("taken", ["DESKS", "twice", "Sum"]),
                             ("language", ["Seize", "Both", "While", "Normal"])]:
            for name in names:
                self.assertIn(words, self.refusal(at(SHOP, "Q$‸Line"), name), name)
        self.assertIn("no name", self.refusal(at(SHOP, "is ‸Line"), "Fresh"))
        self.assertIn("language", self.refusal(at(SHOP, "‸Exponential"), "Fresh"))
        self.assertIn("differently", self.refusal("O‸dds EQU 1\n TRANSFER Odds,1,1\n", "P"))
        self.assertIn("dialect: classic", self.refusal(
            "E‸XP FUNCTION RN1,C2\n0,0/1,1\n GENERATE 1,FN$EXP\n", "Fresh"))
        self.assertIn("pieces", self.refusal(at(DECK.replace("SEIZE      #A", "SEIZE #A_1")
                                                .replace("FR(CPU", "FR(CPU_1"), "‸CPU_1"), "Fresh"))

    def test_command_strings(self) -> None:
        model = SHOP + "EXPERIMENT Try() DoCommand({});\n"
        marked = at(model.format('"Desks STORAGE 3"'), "‸Desks")
        self.assertIn("line 24", self.refusal(marked, "Fresh"))
        self.check(model.replace("Desks", "«Desks»").format('"Fresh STORAGE 3"'))
        marked = at(model.format('Catenate("Desks STORAGE ",3)'), "‸Desks")
        self.ask("rename", marked, newName="Fresh")
        self.assertRegex("".join(self.client.notices), "line 24 still holds Desks")


class Includes(ServerTest):
    MODEL = (' INCLUDE "my parts\\Стол.txt"\n GENERATE 1\n TRANSFER ,Top\n'
             "Out TERMINATE 1\n START 1\n")
    PART = "Desks STORAGE 1\n GENERATE 1\nTop ENTER Desks\n LEAVE Desks\n TRANSFER ,Out\n"

    def setUp(self) -> None:
        super().setUp()
        self.part = (self.folder / "my parts/Стол.txt").as_uri()

    def test_an_unsaved_one_counts(self) -> None:
        for model, part in (self.uri, self.part), ("file:///c%3A/a/m.gps", self.part.replace(
                self.folder.as_uri(), "file:///C:/a")):
            self.client.open(model, self.MODEL)
            self.assertIn("cannot include", self.client.problems(model)[0]["message"])
            self.client.open(part, self.PART)
            self.assertEqual((self.client.problems(model), self.client.problems(part)), ([], []))
            self.client.change(part, self.PART.replace("Top", "Tip"))
            self.assertIn("TIP?", self.client.problems(model)[0]["message"])

    def test_one_that_is_open_alone_finds_its_model(self) -> None:
        self.write("shop.gps", self.MODEL)
        self.write("my parts/Стол.txt", "lost")
        self.client.open(self.part, self.PART)
        self.assertEqual(self.client.problems(self.part), [])
        place = position(self.PART, self.PART.index("Out"))
        changes = self.client.ask("rename", self.part, position=place, newName="Gone")["result"]
        self.assertEqual([edited(text, changes["changes"][uri]) for uri, text in
                          ((self.uri, self.MODEL), (self.part, self.PART))],
                         [text.replace("Out", "Gone") for text in (self.MODEL, self.PART)])

    def test_a_model_is_found_anywhere_in_the_workspace(self) -> None:
        self.write("a/b/shop.gps", self.MODEL.replace('"my', '"../../my'))
        self.write("my parts/Стол.txt", self.PART)
        self.client = self.start(rootUri=self.folder.as_uri())
        self.client.open(self.part, self.PART)
        self.assertEqual(self.client.problems(self.part), [])

    def test_a_rename_reaches_each_model_that_shares_one(self) -> None:
        self.write("my parts/Стол.txt", self.PART)
        other = (self.folder / "other.gps").as_uri()
        closed = self.write("closed.gps", self.MODEL).as_uri()
        self.write("apart.gps", self.MODEL.replace("my parts", "their parts"))
        self.client.open(other, self.MODEL)
        changes = self.ask("rename", at(self.MODEL, ",‸Top"), newName="Fresh")["changes"]
        self.assertEqual(set(changes), {self.uri, other, closed, self.part})

    def test_the_diagnostics_of_a_closed_one_follow_the_disk_and_the_model(self) -> None:
        self.write("my parts/Стол.txt",
                   ("; Стол\n" + self.PART + " SHOW V$Lost\n").encode("cp1251"))
        self.client.open(self.uri, self.MODEL)
        self.assertEqual(len(self.client.problems(self.part)), 1)
        self.client.change(self.uri, " GENERATE 1\n")
        self.assertEqual(self.client.problems(self.part), [])
        self.client.change(self.uri, self.MODEL)
        self.assertEqual(len(self.client.problems(self.part)), 1)
        self.write("my parts/Стол.txt", self.PART)
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.part}]})
        self.assertEqual(self.client.problems(self.part), [])
        self.assertEqual(self.ask("definition", at(self.MODEL, "my‸"))[0]["uri"], self.part)

    def test_a_container_is_read_and_never_edited(self) -> None:
        container = "\0{\\rtf1 " + self.PART.replace("\n", "\\par\n") + "}"
        self.write("my parts/Стол.txt", container)
        self.client.open(self.part, container)
        self.assertIn("GPSS World saved", self.reply("rename", at(self.MODEL, ",‸Top"),
                                                     newName="Fresh")["error"]["message"])
        self.assertEqual([len(self.client.problems(uri)) for uri in (self.uri, self.part)], [0, 1])

    def test_files_that_include_each_other(self) -> None:
        other = (self.folder / "other.gps").as_uri()
        self.client.open(self.uri, 'INCLUDE "other.gps"\n')
        self.client.open(other, 'INCLUDE "shop.gps"\n')
        self.assertIn("use itself",
                      str(self.client.problems(other) + self.client.problems(self.uri)))
