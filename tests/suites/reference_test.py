"""The reference's tables are those that `make manual` writes from the words in compiler/help/."""
import shutil
from pathlib import Path

from tests.harness.support import ROOT, CommandTest, Run, gpssc_path

REFERENCE = ROOT / "docs/reference"


class Reference(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.pages = [Path(shutil.copy(page, self.folder)) for page in REFERENCE.glob("*.md")]

    def rewrite(self, status: int = 0) -> Run:
        return self.execute(gpssc_path().parent / "manual/tables", *self.pages, status=status)

    def edit(self, name: str, old: str, new: str) -> None:
        text = (self.folder / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def stale_pages(self) -> list[str]:
        return [page.name for page in self.pages
                if page.read_bytes() != (REFERENCE / page.name).read_bytes()]

    def test_the_tables_are_up_to_date(self) -> None:
        self.rewrite()
        self.assertEqual(self.stale_pages(), [], "run `make manual`")

    def test_an_edited_table_is_written_afresh(self) -> None:
        self.edit("blocks.md", "| A: facility |", "| A: storage |")
        self.rewrite()
        self.assertNotIn("blocks.md", self.stale_pages())

    def test_no_topic_can_be_left_out(self) -> None:
        self.edit("blocks.md", "<!-- make manual: flow -->", "")
        self.assertIn("no page has a table for the topic 'flow'", self.rewrite(status=1).stderr)
