"""The language server's life, its answers to malformed messages, and its memory."""
import json

from tests.harness.lsp_client import Client, Json, frame
from tests.harness.support import CommandTest

URI = "untitled:model"
MODEL = "Top GENERATE 1\n SEIZE Desk\n RELEASE Desk\n TERMINATE 1\n START 1\n"
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, TOO_EARLY = (
    -32700, -32600, -32601, -32602, -32002)


def place(line: Json, character: int) -> Json:
    return {"line": line, "character": character}


class Protocol(CommandTest):
    def start(self) -> Client:
        client = Client(self.folder, env=self.env)
        self.addCleanup(client.finish)
        return client

    def serving(self) -> Client:
        client = self.start()
        client.initialize()
        client.open(URI, MODEL)
        return client

    def test_the_order_of_events(self) -> None:
        client = self.start()
        client.open(URI, MODEL)
        self.assertEqual(client.request("shutdown")["error"]["code"], TOO_EARLY)
        self.assertEqual(client.request("initialize", 5)["error"]["code"], INVALID_PARAMS)
        self.assertIs(client.initialize()["capabilities"]["hoverProvider"], True)
        self.assertEqual(client.diagnostics, {})
        self.assertEqual(client.request("initialize", {})["error"]["code"], INVALID_REQUEST)
        self.assertEqual(client.request("fly")["error"]["code"], NO_METHOD)
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(client.ask("hover", URI)["error"]["code"], INVALID_REQUEST)
        client.notify("exit", None)
        self.assertEqual(client.process.wait(), 0)

    def test_an_end_without_a_shutdown_is_a_failure(self) -> None:
        for last in (b"", b"Content-Le", frame(b"{}")[:-1],
                     frame(b'{"jsonrpc":"2.0","method":"exit"}')):
            client = self.serving()
            client.write(last)
            self.assertEqual(client.finish(), 1)

    def test_a_malformed_message_gets_one_error_and_the_next_is_served(self) -> None:
        client = self.serving()
        for data, code in [
                (frame(b"{oops"), PARSE_ERROR), (frame(b""), PARSE_ERROR),
                (frame(b'"\xff"'), PARSE_ERROR), (frame(b"[" * 100000), PARSE_ERROR),
                (b"hello\r\n\r\n", PARSE_ERROR), (b'{"id":1}\n', PARSE_ERROR),
                (b"Content-Type: text\r\n\r\n" + b"\0x" * 5000, PARSE_ERROR),
                *((b"Content-Length: %s\r\n\r\n{}" % length, PARSE_ERROR)
                  for length in (b"", b"-2", b"two", b"4000000000", b"9" * 30)),
                (frame(b"[]"), INVALID_REQUEST), (frame(b"7"), INVALID_REQUEST),
                (frame(b'{"jsonrpc":"2.0","id":{},"method":"shutdown"}'), INVALID_REQUEST),
                (frame(b'{"jsonrpc":"2.0","id":"a","method":5}'), INVALID_REQUEST),
                (frame(b'{"id":"a","method":"shutdown"}'), INVALID_REQUEST)]:
            client.write(data)
            self.assertEqual(client.next_reply()["error"]["code"], code, data[:40])
            self.assertIn("Desk", str(client.ask("hover", URI, position=place(1, 8))["result"]))
        self.assertEqual(client.shut_down(), 0)

    def test_wrong_parameters(self) -> None:
        client = self.serving()
        for method in ("hover", "completion", "signatureHelp", "definition", "references", "rename",
                       "prepareRename", "documentHighlight", "codeAction"):
            for position in None, [], place("1", 0), place(-1, 0), place(6, 0), place(2**40, 0):
                reply = client.ask(method, URI, position=position, newName="New")
                self.assertEqual(reply["error"]["code"], INVALID_PARAMS, (method, position))
        for params in None, [1], {"textDocument": 5}, {"textDocument": {"uri": "file:///none"}}:
            self.assertEqual(client.request("textDocument/documentSymbol", params)["error"]["code"],
                             INVALID_PARAMS)
            for method in "didOpen", "didChange", "didClose":
                client.notify(f"textDocument/{method}", params)
        client.change(URI, "?", place(2, 0), place(1, 0))
        self.assertEqual(client.problems(URI), [])
        self.assertEqual(len(client.notices), 13)
        # By the protocol, a character past the end of a line stands for its end.
        self.assertIn("Desk", str(client.ask("hover", URI, position=place(1, 999))["result"]))
        self.assertEqual(client.shut_down(), 0)

    def test_half_a_surrogate_pair_keeps_its_place(self) -> None:
        client = self.serving()
        # There are ten code units between the quotes.
        text = 'SHOW (Catenate("\ude00\ud83d😀\\udead",V$Lost))'
        client.write(frame(json.dumps({
            "jsonrpc": "2.0", "method": "textDocument/didChange",
            "params": {"textDocument": {"uri": URI, "version": 2},
                       "contentChanges": [{"text": text}]}}).encode()))
        self.assertEqual([problem["range"]["start"] for problem in client.problems(URI)],
                         [place(0, 30)])

    def test_a_model_is_never_run(self) -> None:
        client = self.serving()
        client.open((self.folder / "m.gps").as_uri(), 'SHOW Open(1,"out.txt")\nSHOW Close(1)\n')
        self.assertEqual(client.shut_down(), 0)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_memory_does_not_grow_over_10000_edits(self) -> None:
        self.env["ASAN_OPTIONS"] = "exitcode=99:quarantine_size_mb=0:malloc_context_size=0"
        client = self.serving()
        sizes = []
        for count in range(10200):
            client.change(URI, f"{'?' * (count % 2)}Top{count} GENERATE 1\n",
                          place(0, 0), place(1, 0))
            if count % 20 == 0:
                method = ("completion", "hover", "rename", "documentSymbol")[count // 20 % 4]
                reply = client.ask(method, URI, position=place(1, 8), newName="New")
                self.assertIn("result", reply)
                sizes.append(client.resident_kib())
        # One small allocation that each edit left behind would come to more.
        self.assertLess(sizes[-1] - sizes[10], 200)
        self.assertEqual(client.shut_down(), 0)
