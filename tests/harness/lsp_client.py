"""Talks to `gpssc lsp` as an editor does."""
import json
import os
import re
import subprocess
import threading
from pathlib import Path
from typing import Any

from tests.harness.support import TIMEOUT_SECONDS, gpssc_path

Json = Any
LINE_END = re.compile(r"\r\n|\r|\n")


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(text: str, offset: int) -> Json:
    lines = LINE_END.split(text[:offset])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text: str, place: Json) -> int:
    start: int = [0, *(end.end() for end in LINE_END.finditer(text))][place["line"]]
    units = text[start:].encode("utf-16-le")[:2 * place["character"]]
    return start + len(units.decode("utf-16-le"))


def covered(text: str, span: Json) -> str:
    return text[offset(text, span["start"]):offset(text, span["end"])]


def edited(text: str, edits: list[Json]) -> str:
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Client:
    def __init__(self, folder: Path, *options: str, env: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen([gpssc_path(), "lsp", *options], cwd=folder,
                                        env={**os.environ, **(env or {})},
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.process.kill)
        self.watchdog.daemon = True
        self.watchdog.start()
        self.count = 0
        self.diagnostics: dict[str, list[Json]] = {}
        self.notices: list[str] = []

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def notify(self, method: str, params: Json, **more: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.write(frame(json.dumps(message, ensure_ascii=False).encode()))

    def next_reply(self) -> Json:
        while True:
            header = re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n",
                                  self.output.readline() + self.output.readline())
            assert header, "the server has ended, or has written something else"
            message = json.loads(self.output.read(int(header[1])))
            if "method" not in message:
                return message
            params = message["params"]
            if "diagnostics" in params:
                self.diagnostics[params["uri"]] = params["diagnostics"]
            else:
                self.notices.append(params["message"])

    def request(self, method: str, params: Json = None) -> Json:
        self.count += 1
        self.notify(method, params, id=self.count)
        reply = self.next_reply()
        assert reply["id"] == self.count, reply
        return reply

    def initialize(self, **params: Json) -> Json:
        return self.request("initialize", {"capabilities": {}, **params})["result"]

    def open(self, uri: str, text: str) -> None:
        document = {"uri": uri, "languageId": "gpss", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, text: str, start: Json = None, end: Json = None) -> None:
        part = {"range": {"start": start, "end": end or start}} if start else {}
        self.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2},
                                               "contentChanges": [{"text": text, **part}]})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def ask(self, method: str, uri: str, **params: Json) -> Json:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def problems(self, uri: str) -> list[Json]:
        """Any reply shows that all earlier messages have been dealt with."""
        self.request("$/nothing")
        return self.diagnostics[uri]

    def resident_kib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0])

    def finish(self) -> int:
        """Ends the input, and returns the exit status."""
        if self.process.returncode is None:
            self.process.communicate()
        self.watchdog.cancel()
        return self.process.wait()

    def shut_down(self) -> int:
        self.request("shutdown")
        self.notify("exit", None)
        return self.finish()
