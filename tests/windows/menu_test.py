"""What a right click on a model leads to."""
import subprocess

from tests.harness.support import TIMEOUT_SECONDS
from tests.windows.case import EXAMPLES, menu_entry
from tests.windows.terminal_test import ENTER, Window
from tests.windows.wine import wait_until, windows_path

MODEL = "Лаба 1 (копия).gps"
BARBER = (EXAMPLES / "barber.gps").read_text()


class Menu(Window):
    def click(self, text: str) -> "subprocess.Popen[bytes]":
        """Explorer starts the command in the model's folder."""
        words, command = menu_entry()
        self.assertEqual(words, "Run with gpssc")
        self.env["MENU"] = command.replace("%1", windows_path(self.write(MODEL, text)))
        return self.open("cmd", "/c", "%MENU%")

    def shown_page(self, name: str = MODEL.replace(".gps", ".html")) -> str:
        page = self.folder / f"{name}.shown"
        wait_until(page.exists, "the browser showed the page")
        return page.read_text()

    def test_the_report_is_shown(self) -> None:
        for page in "Лаба 1 (копия).html", "Лаба 1 (копия).1.html":
            run = self.click(BARBER)
            self.assertRegex(self.shown_page(page), "(?s)Лаба 1.*BARBER.*</html>")
            self.assertEqual(run.wait(TIMEOUT_SECONDS), 0)

    def test_a_model_without_start_asks(self) -> None:
        run = self.click(BARBER.replace("START ", "; "))
        self.expect("termination count.*\nSTART")
        self.press("много" + ENTER, "много.*\nSTART")
        self.press("4321" + ENTER, "TERMINATE +4321")
        self.assertIn("4321", self.shown_page())
        self.assertEqual(run.wait(TIMEOUT_SECONDS), 0)

    def test_errors_stay_on_the_screen(self) -> None:
        for wrong, status in ("SEIZ  ", 1), ("RETURN ", 3):
            run = self.click(BARBER.replace("SEIZE ", wrong))
            self.expect(r"Лаба 1 \(копия\).gps:10:\d+: error: .*Press Enter")
            self.assertRaises(subprocess.TimeoutExpired, run.wait, 1)
            self.press(ENTER, "")
            self.assertEqual(run.wait(TIMEOUT_SECONDS), status)
