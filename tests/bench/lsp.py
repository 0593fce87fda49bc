"""Times the language server on models of 1,000 blocks, from an edit to the reply that follows it.

Each time is by the clock, and includes this driver's reading of the diagnostics and the reply.
"""
import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.harness.large_models import lines, segment
from tests.harness.lsp_client import Client, position

URI = "untitled:model"
STATIONS = 200
TARGET_MS = 20
STATION = ("At{0} QUEUE Line{0}\n ENTER Desk{0}\n DEPART Line{0}\n"
           " ADVANCE (Exponential(1,0,2+Q$Line{0})) ; обслуживание\n LEAVE Desk{0}")
SOUND = "; 0\n" + lines("Desk{0} STORAGE 2", STATIONS) + segment(lines(STATION, STATIONS))
MODELS = {"sound": SOUND, "200 errors": SOUND.replace("LEAVE", "LAEVE")}
QUESTIONS = ("hover", "signatureHelp", "completion", "definition", "references", "rename",
             "documentSymbol")


def edit(client: Client, count: int) -> None:
    client.change(URI, str(count % 10), position(SOUND, 2), position(SOUND, 3))


def milliseconds(client: Client, text: str, question: str, rounds: int) -> list[float]:
    place = position(text, text.rindex("Q$Line") + 2)
    times = []
    for count in range(rounds):
        start = time.perf_counter()
        edit(client, count)
        reply = client.ask(question, URI, position=place, newName="Fresh")
        times.append(1000 * (time.perf_counter() - start))
        if not reply.get("result"):
            sys.exit(f"{question}: {reply}")
    return times


def start(folder: Path, text: str) -> Client:
    client = Client(folder)
    client.watchdog.cancel()
    client.initialize()
    client.open(URI, text)
    return client


def print_memory(folder: Path, edits: int) -> None:
    client = start(folder, SOUND)
    sizes = []
    for _ in range(edits // 100):
        for question in QUESTIONS:
            milliseconds(client, SOUND, question, 1)
        for count in range(100 - len(QUESTIONS)):
            edit(client, count)
            client.problems(URI)
        sizes.append(client.resident_kib())
    print(f"resident memory: {sizes[0]} KiB after 100 edits, {sizes[-1]} KiB after {edits}")
    client.shut_down()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tests.bench.lsp", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="edits for each question")
    parser.add_argument("--edits", type=int, default=10000, help="for the memory; 0 skips it")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{'model':12}{'question':16}median, 95th percentile (target: {TARGET_MS} ms)")
        for name, text in MODELS.items() if args.rounds > 1 else ():
            client = start(Path(scratch), text)
            for question in QUESTIONS:
                times = milliseconds(client, text, question, args.rounds)
                print(f"{name:12}{question:16}{statistics.median(times):5.1f} ms"
                      f"{statistics.quantiles(times, n=20)[-1]:6.1f} ms", flush=True)
            client.shut_down()
        if args.edits >= 100:
            print_memory(Path(scratch), args.edits)


if __name__ == "__main__":
    main()
