"""What a built executable tells of its builder, and where it looks for its files."""
import html
import re
import shutil

from tests.harness.support import ROOT, CommandTest

# Each comment holds the word "secrecy", and nothing else does.
MODELS = {
    "world": """\
; secrecy heading
* secrecy star
/* secrecy block,
   частный secrecy */ Gap EQU 4 ; secrecy
 SIMULATE secrecy
 INCLUDE "{folder}/parts/part.gps" ; secrecy
Kind FUNCTION RN1,D2 ; secrecy
; secrecy between points
.5,1/1,2 ; secrecy
 GENERATE Gap;secrecy
 QUEUE Desk ; secrecy, with a warning: there is no DEPART
 SAVEVALUE Note,"a;b" ; secrecy "
 TERMINATE (One(FN$Kind))
PROCEDURE One(Kind) /* secrecy */ BEGIN
  /* secrecy
     secrecy */ RETURN 1; /* secrecy */
END; secrecy remark
 START 1
""",
    "classic": """\
* secrecy heading
       SIMULATE                secrecy
HOLD   STARTMACRO              secrecy
       ADVANCE    #A           secrecy in a macro
       ENDMACRO                secrecy
KIND   FUNCTION   RN1,D2       secrecy
.5,1/1,2                       secrecy
       GENERATE   4            secrecy words
       QUEUE      DESK         secrecy
HOLD   MACRO      2            secrecy
       TERMINATE  1            secrecy
       GENERATE   9
       TERMINATE               secrecy words
       START      1            secrecy
       END                     secrecy
secrecy after the end
""",
    "pc": """\
10 GENERATE 4,1 secrecy words
20 QUEUE DESK ;secrecy
30 TERMINATE 1 secrecy
START 1
""",
    "h": """\
       REAL       &GAP         secrecy
       LET        &GAP=1+_     secrecy
                  3            secrecy
       GENERATE   &GAP,_       secrecy
                  1            secrecy
       QUEUE      DESK         secrecy
       TERMINATE  1            secrecy
       START      1            secrecy
       PUTPIC     (&GAP)       secrecy
Gap; shown **
       END
""",
}
READER = """\
 GENERATE 1
 OPEN "sizes.txt"
 READ Size
 SAVEVALUE Size,P$Size
 CLOSE Code
 TERMINATE 1
 START 1
"""


class Built(CommandTest):
    def build(self, dialect: str, *options: str) -> bytes:
        folder = self.folder / "hidden-place"
        self.write("hidden-place/parts/part.gps", "Spare STORAGE 2 ; secrecy and included\n")
        self.model = self.write("hidden-place/shop.gps", MODELS[dialect].format(folder=folder))
        self.gpssc("build", self.model, "--dialect", dialect, *options)
        return (self.folder / "shop").read_bytes()

    def page(self) -> str:
        return html.unescape(self.execute("./shop", "--format", "html").stdout)

    def test_no_comment_and_no_path(self) -> None:
        for dialect in MODELS:
            with self.subTest(dialect):
                executable = self.build(dialect)
                for secret in "secrecy", "частный", "hidden-place", self.folder.name:
                    self.assertFalse(secret.encode() in executable, secret)
                if b"__asan" not in executable:
                    self.assertFalse(bytes(ROOT) in executable)
                self.assertRegex(self.page(), "(?i)QUEUE +Desk")
                run = self.gpssc("run", self.model, "--dialect", dialect)
                self.assertEqual(self.execute("./shop").stdout, run.stdout)

    def test_statements_and_warnings_stay(self) -> None:
        self.build("world")
        page = self.page()
        for text in '"a;b"', ".5,1/1,2", "RETURN 1;", "parts/part.gps", "shop.gps:11:":
            self.assertIn(text, page)

    def test_comments_on_request_and_in_a_run(self) -> None:
        self.assertFalse(b"hidden-place" in self.build("classic", "--embed-source"))
        run = self.gpssc("run", self.model, "--format", "html")
        for page in self.page(), run.stdout:
            for comment in re.findall("secrecy.*", MODELS["classic"]):
                self.assertIn(comment, page)

    def test_it_takes_its_own_folder_for_the_models(self) -> None:
        model = self.write("hidden-place/reader.gps", READER)
        self.write("hidden-place/sizes.txt", "111\n")
        self.write("given/sizes.txt", "222\n")
        self.gpssc("build", model, "-o", "given/reader")
        self.assertFalse(b"hidden-place" in (self.folder / "given/reader").read_bytes())
        (self.folder / "link").symlink_to("given/reader")
        self.assertRegex(self.execute("./link").stdout, 'SIZE +0 +"222"')
        self.assertRegex(self.gpssc("run", model).stdout, 'SIZE +0 +"111"')

    def test_it_knows_its_sources_anywhere(self) -> None:
        self.write("made/shop.txt", 'INCLUDE "notes.txt"\n GENERATE 1\n TERMINATE 1\n START 1\n')
        self.write("made/notes.txt", "; only a comment\n")
        self.gpssc("build", "made/shop.txt", "-o", "made/shop")
        shutil.copytree(self.folder / "made", self.folder / "moved")
        (self.folder / "moved/shop.txt").rename(self.folder / "renamed.txt")
        self.write("made/shop.txt", "; edited since\n")
        for name in "renamed.txt", "moved/notes.txt", "made/shop.txt":
            before = (self.folder / name).read_bytes()
            self.execute("made/shop", "--output", name, status=2)
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.write("shop.txt", "an earlier report")
        self.execute("made/shop", "--output", "shop.txt")

    def test_notices(self) -> None:
        self.build("pc")
        notices = self.execute("./shop", "--notices").stdout
        self.assertRegex(notices, r"(?s)Random123.*D\. E\. Shaw Research.*SUCH DAMAGE\.\n$")
