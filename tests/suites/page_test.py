"""--plot against worked values, and the HTML report in Chromium against the JSON."""
import base64
import math
import re
import struct
import time
from xml.etree import ElementTree

from tests.harness.html_report import MARKUP, PageTest
from tests.harness.support import TIMEOUT_SECONDS

# Arrivals come every 2 and take 3, so the queue grows. X$Spike is 0 but for one brief moment.
SHOP = f"""\
; {MARKUP} \udcff\udcc0 ü
Service EQU       3
Extra   EQU       0
Pool    STORAGE   4
Stay    TABLE     M1,10,10,5
Grid    MATRIX    ,2,2
        GENERATE  2,1
        ASSIGN    Note,"{MARKUP}"
        QUEUE     Line
        SEIZE     Desk                ; the only clerk
        DEPART    Line
        ADVANCE   Service,1
        RELEASE   Desk
        ENTER     Pool,2
        ADVANCE   (1+Extra)
        LEAVE     Pool,2
        TABULATE  Stay
        SAVEVALUE Said,"{MARKUP}"
        MSAVEVALUE Grid+,2,1,0.25
        TERMINATE
Unused  ADVANCE   1
        TERMINATE
        GENERATE  ,,500,1
        SAVEVALUE Spike,1000
        ADVANCE   0.001
        SAVEVALUE Spike,0
        TERMINATE
        GENERATE  1000
        TERMINATE 1
        START     1
        SHOW      "{MARKUP}"
        START     2
""".encode(errors="surrogateescape")

# Facility n is held for n / 100000 of the only unit of time.
MANY = """\
        GENERATE  ,,,100000
        ASSIGN    1,N$Count
Count   ASSIGN    1+,1
        SEIZE     P1
        ADVANCE   (P1/100000.5)
        RELEASE   P1
        TERMINATE
        GENERATE  1
        TERMINATE 1
        START     1
"""

DECAY = """\
Level   EQU       1
Level   INTEGRATE (0-Level)
        GENERATE  4
        TERMINATE 1
        START     1
"""

# Two stays of known lengths, in queues whose names differ only at the end. Every one of the values
# 1 to 100 is tabulated, and matrix element (r, c) is 100000 r + c and a half.
LONG = "A_queue_whose_name_goes_on_and_on_until_the_door_in_the"
ROOMY = f"""\
Wide    MATRIX    ,55,30
Middle  TABLE     P1,20,15,5
Beyond  TABLE     P1,0,0.25,4
        GENERATE  ,,,1650
Fill    ASSIGN    Row,((N$Fill@55)+1)
        ASSIGN    Column,((N$Fill\\55)@30+1)
        MSAVEVALUE Wide,P$Row,P$Column,(100000#P$Row+P$Column+0.5)
        TERMINATE
        GENERATE  ,,0.5,100
Count   ASSIGN    1,(N$Count@100+1)
        TABULATE  Middle
        TABULATE  Beyond
        SAVEVALUE (101-P1),(Polycatenate("item ",P1))
        TERMINATE
        GENERATE  ,,1,1
        SAVEVALUE Story,"{'word ' * 39}last"
        QUEUE     {LONG}_east
        SEIZE     1
        ADVANCE   0.638
        RELEASE   1
        DEPART    {LONG}_east
        QUEUE     {LONG}_west
        SEIZE     2
        ADVANCE   500
        RELEASE   2
        DEPART    {LONG}_west
        TERMINATE
        GENERATE  7001
        TERMINATE 1
        START     1
        START     1
"""

# One unit is held throughout, of 1 for the first half of the run and of 4 for the second.
SHIFTS = """\
Staff   STORAGE   1
        GENERATE  ,,,1
        ENTER     Staff
        ADVANCE   5
        BSTORAGE  Staff,4
        ADVANCE   5
        TERMINATE 1
        START     1
"""

# The loop at lines 1503 and 1504, on the listing's second page, is passed 500 times.
LISTING = (" GENERATE ,,,1\n ASSIGN 1,500\n" + "; a remark\n" * 1500 +
           "Again ADVANCE 1\n LOOP 1,Again\n TERMINATE 1\n START 1\n")

# The first pixel of a PNG, and the least value of any.
PIXELS = """(async () => {
  const image = Object.assign(new Image(), {src: 'data:image/png;base64,%s'});
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const {data} = context.getImageData(0, 0, image.width, image.height);
  return [[...data.slice(0, 4)], data.reduce((a, b) => Math.min(a, b))];
})()"""


class Page(PageTest):
    def check_run(self) -> None:
        result = self.results("shop.gps", "--plot", "Q$Line", "--plot", "X$Spike")
        report = result["reports"][-1]
        self.open()
        for key in ("facilities", "storages", "queues", "tables", "savevalues", "matrices",
                    "blocks", "names", "future_events"):
            self.check_rows(key, report[key])
        self.check_rows("plots", [{**it, "name": name} for it, name in zip(report["plots"], [
            "Content, queue LINE Q$LINE", "Value, savevalue SPIKE X$SPIKE"])])
        self.check_rows("classes", report["tables"][0]["classes"])
        self.check_rows("elements", report["matrices"][0]["elements"])
        self.check_rows("journal", result["journal"])

        source = self.rows("source")
        self.assertEqual([row["text"] for row in source],
                         SHOP.decode(errors="replace").splitlines())
        for block in report["blocks"]:
            row = source[block["line"] - 1]
            self.assertEqual((int(row["entries"]), int(row["current"] or 0)),
                             (block["entries"], block["current"]))
        cards = self.texts("main > .cards .card")
        self.assertIn("facility DESK", cards[0])
        self.assertIn(f"queue LINE{report['queues'][0]['mean_time']:.3f}", cards[1])
        self.assertRegex("".join(self.texts(".trouble")), "(?s)LINE grows.*UNUSED")
        tips = self.texts("section > .figures .box title")
        self.assertEqual([int(tip.split()[-1]) for tip in tips],
                         [it["frequency"] for it in report["tables"][0]["classes"]])
        self.assertIn("Report 1, at time 1000", self.texts("summary"))
        self.check_saving()
        self.open(width=360)

    def saved(self, button: int, name: str) -> bytes:
        self.browser.evaluate(
            f"document.querySelectorAll('.save')[1].children[{button}].click()")
        path = self.folder / name
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)
        return path.read_bytes()

    def check_saving(self) -> None:
        """In dark mode, whose colours must stay behind."""
        self.browser.open(self.folder / "page.html", scheme="dark")
        self.browser.call("Page.setDownloadBehavior", behavior="allow",
                          downloadPath=str(self.folder))
        svg = self.saved(1, "content-queue-line-q-line.svg")
        picture = ElementTree.fromstring(svg)
        self.assertEqual(picture[0].attrib, {"width": "100%", "height": "100%", "fill": "#fff"})
        self.assertNotIn(b"currentColor", svg)
        self.assertLessEqual({"Content, queue LINE", "Time", "least to greatest in that time"},
                             set(picture.itertext()))
        png = self.saved(0, "content-queue-line-q-line.png")
        self.assertEqual(struct.unpack(">II", png[16:24]),
                         (3 * int(picture.attrib["width"]), 3 * int(picture.attrib["height"])))
        corner, darkest = self.browser.evaluate(PIXELS % base64.b64encode(png).decode())
        self.assertEqual(corner, [255, 255, 255, 255])
        self.assertLess(darkest, 40)

    def check_experiment(self) -> None:
        result = self.results("shop.gps", "--sweep", "Service=1.8,1,1.5", "--sweep", "Extra=0,1",
                              "--metric", "QT$Line", "--warmup", "auto")
        self.open(width=360)
        means = [{**point["at"], **point["metrics"][0], "warmup": point["warmup"]}
                 for point in result["points"]]
        self.check_rows("means", means)
        shown = sorted(float(row["mean"]) for row in self.rows("differences"))
        differences = sorted(it["mean"] for mean in means for it in mean["differences"])
        self.assertEqual(len(shown), len(differences))
        for number, difference in zip(shown, differences):
            self.check_cell(str(number), difference)
        self.assertEqual(len(self.texts(".dot title, .arrow title")), 6)
        self.assertLessEqual({"SERVICE", "EXTRA=1", "median", "Warm-up at SERVICE=1, EXTRA=0"},
                             set(self.texts("svg text")))
        self.results("shop.gps", "--replications", "3")
        self.open()

    def check_many_entities(self) -> None:
        self.gpssc("run", self.write("many.gps", MANY), "--output", "page.html")
        self.open()
        self.assertLess(self.browser.evaluate("document.querySelectorAll('*').length"), 5000)

        def names_after(script: str) -> list[int]:
            self.browser.evaluate(f"{{ const grid = document.querySelector('.grid'); {script} }}")
            return [int(row["name"]) for row in self.rows("facilities")]

        self.assertEqual(names_after("grid.querySelectorAll('button')[1].click()"),
                         list(range(51, 101)))
        self.assertEqual(names_after("grid.querySelector('th').click();" * 2)[:2], [100000, 99999])
        for words, first in [("54321", [("54321", "54.3%")]),
                             (" 3 ", [("3", "0.003%"), ("99993", "99.993%")])]:
            rows = self.find("facilities", words)
            self.assertEqual([(row["name"], row["utilization"]) for row in rows[:2]], first)
        self.check_quiet()

    def test_in_a_browser(self) -> None:
        self.write("shop.gps", SHOP)
        self.launch()
        self.check_run()
        self.check_experiment()
        self.check_many_entities()


class HandingIn(PageTest):
    def check_charts(self) -> None:
        busy, waits, middle, beyond = self.charts()[:4]
        self.assertLessEqual({"facility 1", "facility 2", "3.6%", "0.005%"}, set(busy["texts"]))
        self.assertLessEqual({f"{LONG}_east".upper(), f"{LONG}_west".upper(), "0.638", "500"},
                             set(waits["texts"]))

        # The axis has only the limits of the closed classes, and the open ones stand beside it.
        ticks = {it["text"]: it["x"] for it in middle["labels"]
                 if abs(it["y"] - middle["labels"][1]["y"]) < 1}
        self.assertEqual(ticks.keys(), {"up to 20", "20", "35", "50", "65", "above 65"})
        lowest, *closed, highest = middle["box"]
        self.assertEqual([it["text"] for it in (lowest, closed[0], highest)],
                         ["up to 20: 20", "above 20, up to 35: 15", "above 65: 35"])
        self.assertLess(lowest["x"] + lowest["width"] / 2, ticks["20"] - 5)
        self.assertGreater(highest["x"] - highest["width"] / 2, ticks["65"] + 5)
        self.assertIn("above 0.5", beyond["texts"])
        self.assertNotIn("Value", beyond["texts"])

    def check_finding(self) -> None:
        self.assertEqual([row["value"] for row in self.find("savevalues", "  ITEM 1 ")][:3],
                         ["“item 1”", "“item 100”", "“item 19”"])
        self.assertIn("Only the rows that have “item 1”, of 101.", self.printed())
        self.find("savevalues", "")
        self.assertEqual([row["line"] for row in self.find("blocks", "tabulate")], ["11", "12"])
        self.find("blocks", "")

    def check_printing(self) -> None:
        paper = self.printed()
        last, earlier = paper.split("Earlier reports")
        self.assertIn("Report 1, at time 7001", earlier)
        self.assertRegex(last, r"State at the end\s+Blocks\s+Label +Block +Type")
        for part in last, earlier:
            self.assertEqual(sorted(map(float, re.findall(r"\b\d{6,}\.500\b", part))),
                             [100000 * row + column + 0.5
                              for row in range(1, 56) for column in range(1, 31)])
            self.assertIn("last”", part)
            self.assertEqual(len(set(re.findall(r"“item \d+”", part))), 100)
        self.assertEqual(len(re.findall(r"^\s*55 +55000\d\d\.500", last, re.MULTILINE)),
                         len(re.findall(r"^\s*1 +1000\d\d\.500", last, re.MULTILINE)))
        self.assertEqual(self.texts(".paper, details[open]"), [])

    def check_printing_without_scripts(self) -> None:
        self.browser.call("Emulation.setScriptExecutionDisabled", value=True)
        self.browser.open(self.folder / "page.html")
        paper = self.printed()
        self.assertEqual(len(set(re.findall(r"\b\d{6,}\.500\b", paper))), 50 * 30)
        self.assertIn("The first 50 of 55 rows.", paper)
        self.browser.call("Emulation.setScriptExecutionDisabled", value=False)

    def check_listing(self) -> None:
        self.gpssc("run", self.write("listing.gps", LISTING), "--output", "page.html")
        self.open()
        self.assertRegex(self.texts(".busiest")[0], r"^Busiest lines: 1503–1504 \(500 entries\)")
        self.click(".busiest a")
        self.assertIn("Again ADVANCE", self.texts(".chosen")[0])
        self.click("[data-key=source] th[data-key=entries]")
        self.assertEqual([row["line"] for row in self.rows("source")[:3]], ["1503", "1504", "1"])
        self.assertEqual([row["line"] for row in self.find("source", "loop  1")], ["1504"])
        self.click("[data-key=source] td")
        self.assertEqual((self.rows("source")[0]["line"], self.texts(".chosen td")[0]),
                         ("1001", "1504"))

    def test_a_capacity_that_changes(self) -> None:
        page = self.gpssc("run", self.write("shifts.gps", SHIFTS), "--format", "html").stdout
        self.assertIn("40.0% in use: on average 1, of a mean capacity of 2.500.", page)

    def test_in_a_browser(self) -> None:
        self.gpssc("run", self.write("roomy.gps", ROOMY), "--output", "page.html")
        self.launch()
        self.open()
        self.check_charts()
        self.check_finding()
        self.check_printing()
        self.check_printing_without_scripts()
        self.check_listing()


class Plot(PageTest):
    def test_thinning_keeps_peaks_and_means(self) -> None:
        model = self.write("shop.gps", SHOP)
        words = "--start", "500", "--set", "Service=1.9"
        result = self.results(model, *words, "--plot", "Q$Line", "--plot", "X$Spike+Q$Line")
        report = result["reports"][-1]
        line, spiked = report["plots"]
        self.assertLess(len(line["spans"]), 1000)
        self.assertEqual((line["spans"][0]["from"], line["spans"][-1]["to"]), (0, 501000))
        self.assertAlmostEqual(line["mean"], report["queues"][0]["mean_content"])
        self.assertEqual(line["max"], report["queues"][0]["max"])
        self.assertEqual([span["from"] <= 500 < span["to"]
                          for span in spiked["spans"] if span["max"] >= 1000], [True])
        self.assertEqual({**report, "plots": []}, self.results(model, *words)["reports"][-1])

        exact = self.results(model, "--plot", "X$Spike")["reports"][0]["plots"][0]["spans"]
        self.assertEqual([(span["to"], span["mean"]) for span in exact],
                         [(500, 0), (500.001, 1000), (1000, 0)])
        for plot, cause in [("Q$Lien", "did you mean LINE"), ("RN1", "random"), ("M1", "TABLE")]:
            self.assertIn(cause, self.gpssc("run", model, "--plot", plot, status=2).stderr)

    def test_follows_an_integrated_variable(self) -> None:
        result = self.results(self.write("decay.gps", DECAY), "--plot", "Level")
        plot = result["reports"][0]["plots"]
        self.assertGreater(len(plot[0]["spans"]), 20)
        for span in plot[0]["spans"]:
            self.assertAlmostEqual(span["min"], math.exp(-span["to"]), delta=0.01)
