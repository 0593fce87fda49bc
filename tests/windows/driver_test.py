"""The cache, the other subcommands, and the portable zip."""
import json
import os
import shutil
import zipfile
from pathlib import Path

from tests.harness.support import TIMEOUT_SECONDS, Run
from tests.windows.case import EXAMPLES, WindowsTest, build_folder, gpssc_exe
from tests.windows.wine import installed, package, profile, windows_path

MOST_BYTES = 20_000_000
CACHE = "AppData/Local/gpssc/cache"


def framed(method: str, parameters: object, **rest: int) -> str:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **rest})
    return f"Content-Length: {len(body)}\r\n\r\n{body}"


class Driver(WindowsTest):
    def write_new_model(self) -> Run:
        """No other test has it in the cache. Returns its run on Linux."""
        self.write("new.gps", f'SHOW "{self.id()}"\n')
        return self.on_linux("run", "new.gps")

    def cached(self) -> list[tuple[Path, int]]:
        return [(path, path.stat().st_ino) for path in (profile() / CACHE).iterdir()
                if path.is_file() and self.id().encode() in path.read_bytes()]

    def test_runs_share_one_entry_of_the_cache_and_mend_it(self) -> None:
        expected = self.write_new_model()
        for run in [self.start(gpssc_exe(), "run", "new.gps") for _ in range(3)]:
            self.assertEqual(run.communicate(timeout=TIMEOUT_SECONDS), (expected.stdout, ""))
        (entry, number), = self.cached()
        self.gpssc("run", "new.gps", "--seed", "2")
        self.assertEqual(self.cached(), [(entry, number)])
        size = entry.stat().st_size
        os.truncate(entry, size // 2)
        self.assertEqual(self.gpssc("run", "new.gps"), expected)
        self.assertEqual(entry.stat().st_size, size)

    def test_arguments_reach_the_model_whole(self) -> None:
        self.write("echo.gps", 'Word EQU "none"\nSHOW Word\n')
        for text in "a b", "", 'say ""so""', "C:\\folder\\", 'a\\""b', "%PATH% & * ^":
            self.as_on_linux("run", "echo.gps", "--set", f'Word="{text}"')

    def test_other_subcommands(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        for subcommand in "check", "emit", "graph", "facts", "text":
            self.as_on_linux(subcommand, "barber.gps")
        self.as_on_linux("--version")
        self.as_on_linux("run", "barber.gps", "-O0")

    def test_an_executable_has_the_notices_of_its_libraries(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        self.gpssc("build", "barber.gps", "-o", "barber.exe")
        notices = self.wine(self.folder / "barber.exe", "--notices").stdout
        for owner in "D. E. Shaw", "mingw-w64", "Rich Felker", "Arm Limited", "Sun Microsystems":
            self.assertIn(owner, notices)

    def test_the_language_server(self) -> None:
        self.write("часть.txt", "Out TERMINATE 1\n")
        uri = Path("/" + windows_path(self.folder / "цех.gps").replace("\\", "/")).as_uri()
        text = ' GENERATE 1\r\n TRANSFER ,Out\r\n SEIZ Desk\r\nINCLUDE "часть.txt"\r\n'
        run = self.gpssc("lsp", typed="".join([
            framed("initialize", {"capabilities": {}}, id=1), framed("initialized", {}),
            framed("textDocument/didOpen", {"textDocument": {
                "uri": uri, "languageId": "gpss", "version": 1, "text": text}}),
            framed("textDocument/definition", {
                "textDocument": {"uri": uri}, "position": {"line": 1, "character": 12}}, id=2),
            framed("shutdown", None, id=3), framed("exit", None)]))
        answers = [json.loads(part.partition("\r\n\r\n")[2])
                   for part in run.stdout.split("Content-Length: ")[1:]]
        errors = [(it["params"]["uri"], error["range"]["start"]["line"])
                  for it in answers if "params" in it
                  for error in it["params"]["diagnostics"] if error["severity"] == 1]
        self.assertEqual(errors, [(uri, 2)])
        definition, = (it["result"] for it in answers if it.get("id") == 2)
        self.assertIn(Path("/часть.txt").as_uri().removeprefix("file://"), json.dumps(definition))

    def test_the_zip_holds_the_same_and_runs_anywhere(self) -> None:
        for ending in "setup.exe", "windows.zip":
            self.assertLessEqual(package(build_folder(), ending).stat().st_size, MOST_BYTES)
        with zipfile.ZipFile(package(build_folder(), "windows.zip")) as archive:
            archive.extractall(self.folder / "unpacked")
        top, = (self.folder / "unpacked").iterdir()
        top = shutil.move(top, self.folder / "флешка (1) & 一")
        ours, theirs = ({path.relative_to(tree) for path in tree.rglob("*")}
                        for tree in (top, installed()))
        self.assertEqual(ours ^ theirs, {Path("uninstall.exe")})
        expected = self.write_new_model()
        self.assertEqual(self.wine(top / "bin/gpssc.exe", "run", "new.gps"), expected)
