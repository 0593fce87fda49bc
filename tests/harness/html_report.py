"""Opens an HTML report in Chromium, and reads it as a user would: on the screen and on paper."""
import json
import re
from operator import itemgetter
from typing import Any

from tests.harness.browser import Browser
from tests.harness.support import CommandTest, Word

MARKUP = "</script><img src=x onerror=alert(1)> &amp; <!--"

ROWS = """(() => {
  const grid = document.querySelector('.grid[data-key="%s"]');
  const keys = [...grid.querySelectorAll('th')].map((it) => it.dataset.key);
  return [...grid.querySelectorAll('tbody tr')].map(
    (row) => Object.fromEntries([...row.cells].map((it, i) => [keys[i], it.textContent])));
})()"""

# Each chart's texts, and the places of its shapes by their kind. Samples in the key are left out.
CHARTS = """[...document.querySelectorAll('figure svg')].map((svg) => {
  const place = (it) => {
    const {x, y, width, height} = it.getBBox();
    return {x: x + width / 2, y: y + height / 2, width, height, text: it.textContent};
  };
  const shapes = {};
  for (const it of svg.querySelectorAll('path[class]')) {
    if (it.nextElementSibling?.tagName !== 'text') (shapes[it.classList[0]] ??= []).push(place(it));
  }
  const labels = [...svg.querySelectorAll('text')].map(place);
  return {...shapes, labels, texts: labels.map((it) => it.text)};
})"""

# The texts of charts that run off the edge, or into each other.
MISPLACED = """[...document.querySelectorAll('figure svg')].flatMap((svg) => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text')];
  const boxes = texts.map((it) => it.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                         Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return texts.filter((_, i) => frame.width && (
    boxes[i].left < frame.left || boxes[i].right > frame.right || boxes[i].top < frame.top ||
    boxes[i].bottom > frame.bottom || boxes.slice(0, i).some((it) => meet(it, boxes[i]))
  )).map((it) => it.textContent);
})"""

EMPTY_SECTIONS = """[...document.querySelectorAll('section')].filter(
  (it) => !it.querySelector('td, figure, .verdict')).map((it) => it.textContent)"""


def number_in(shown: str) -> float:
    return float(shown.split(" ")[0].rstrip("%"))


def value_at(chart: Any, y: float) -> float:
    """Reads a height off the numbers of a linear y axis."""
    numbers = [it for it in chart["labels"] if re.fullmatch(r"-?[\d.]+", it["text"])]
    top = min(numbers, key=itemgetter("y"))
    edge = top["x"] + top["width"] / 2
    low = max((it for it in numbers if abs(it["x"] + it["width"] / 2 - edge) < 1),
              key=itemgetter("y"))
    share = (y - low["y"]) / (top["y"] - low["y"])
    return float(float(low["text"]) + share * (float(top["text"]) - float(low["text"])))


class PageTest(CommandTest):
    def results(self, model: Word, *words: str) -> Any:
        """Leaves the same results in page.html."""
        return json.loads(self.gpssc("run", model, "--format", "json", "--output", "page.html",
                                     *words).stdout)

    def experiment(self, program: str, *words: str, status: int = 0) -> Any:
        """Runs a built model in the same way, and opens the page."""
        run = self.execute(program, "--format", "json", "--output", "page.html", *words,
                           status=status)
        self.open()
        return json.loads(run.stdout)

    def launch(self) -> None:
        self.browser = Browser(self.folder / "profile")
        self.addCleanup(self.browser.close)

    def open(self, width: int = 1100) -> None:
        self.browser.open(self.folder / "page.html", width)
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)
        self.check_quiet()
        self.assertEqual(self.browser.evaluate(MISPLACED), [])
        self.assertEqual(self.browser.evaluate(EMPTY_SECTIONS), [])
        self.assertEqual(self.texts("img"), [])

    def check_quiet(self) -> None:
        self.assertEqual(self.browser.requests, [(self.folder / "page.html").as_uri()])
        self.assertEqual(self.browser.errors, [])

    def rows(self, key: str) -> Any:
        return self.browser.evaluate(ROWS % key)

    def texts(self, selector: str) -> Any:
        return self.browser.evaluate(
            f"[...document.querySelectorAll('{selector}')].map((it) => it.textContent)")

    def check_cell(self, shown: str, value: Any) -> None:
        if isinstance(value, str):
            self.assertEqual(shown.strip("“”"), value)
        elif value is None:
            self.assertIn(shown, ("–", ""))
        else:
            number = float(shown.rstrip("%")) / (100 if shown.endswith("%") else 1)
            self.assertAlmostEqual(number, value, delta=0.000501)

    def check_rows(self, key: str, expected: Any) -> None:
        rows = self.rows(key)
        self.assertEqual(len(rows), min(len(expected), 50), key)
        for row, values in zip(rows, expected):
            self.assertEqual(row.keys() - values.keys() - {"owner", "verdict"}, set())
            for column in row.keys() & values.keys() - {"parameters", "metric"}:
                self.check_cell(row[column], values[column])

    def charts(self) -> Any:
        return self.browser.evaluate(CHARTS)

    def find(self, key: str, words: str) -> Any:
        """Types them into the table's box, and gives the rows that it then shows."""
        self.browser.evaluate(f"""{{
          const box = document.querySelector('.grid[data-key="{key}"] input');
          box.value = {json.dumps(words)};
          box.dispatchEvent(new Event('input'));
        }}""")
        return self.rows(key)

    def click(self, selector: str) -> None:
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def printed(self) -> str:
        self.write("page.pdf", self.browser.print_on_a4())
        return self.execute("pdftotext", "-layout", "page.pdf", "-").stdout
