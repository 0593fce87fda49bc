"""Checkpoints, signals, a failing environment, and the explanations of a run that goes wrong."""
import os
import pty
import select
import shutil
import re
import signal
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path
from random import Random

from tests.tools.kills import build_both, files_in, survive
from tests.harness.support import ROOT, TIMEOUT_SECONDS, CommandTest, Run, Word, execute

MODELS = ROOT / "tests/checkpoints"
VERSION = 2
MAGIC = b"gpssc checkpoint"
HEADER = struct.Struct("<16sIQ")
CHECKSUM = struct.Struct("<I")
ALONE_AND_ON_THREADS: list[list[str]] = [[], ["--replications", "2", "--jobs", "2"]]
ENDLESS = "--set", "Trouble=8", "--start", "1e15"
SWING = """\
Place EQU 1
Speed EQU 0
Place INTEGRATE Speed
Speed INTEGRATE (-Place)
 GENERATE 4000
 TERMINATE 1
 START 1,NP
 SHOW (Place#1000000)
"""


def seal(body: bytes, version: int = 1) -> bytes:
    """A checkpoint as docs/internals/checkpoint-format.md describes it."""
    sealed = HEADER.pack(MAGIC, version, len(body)) + body
    return sealed + CHECKSUM.pack(zlib.crc32(sealed))


def body_of(checkpoint: bytes) -> bytes:
    return checkpoint[HEADER.size:-CHECKSUM.size]


def every_checkpoint(folder: Path, *words: Word) -> list[bytes]:
    """One for each move of the run, caught in a pipe."""
    reading, writing = os.pipe()
    saving = "--checkpoint", f"/dev/fd/{writing}", "--checkpoint-every", "0"
    checkpoints = []
    with open(reading, "rb") as pipe, subprocess.Popen(
            [*words, *saving], cwd=folder, pass_fds=[writing], stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        os.close(writing)
        while header := pipe.read(HEADER.size):
            checkpoints.append(header + pipe.read(HEADER.unpack(header)[2] + CHECKSUM.size))
    return checkpoints


def processor_ticks(process: "subprocess.Popen[str]") -> int:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


class LongRunTest(CommandTest):
    def build(self, name: str) -> list[Path]:
        run, programs = build_both(MODELS / name, self.folder, is_quick=True)
        self.assertEqual(run.status, 0, run.stderr)
        return programs

    def remove_written(self) -> None:
        for name in "log.txt", "record.txt", "lines.txt":
            (self.folder / name).unlink(missing_ok=True)

    def check_resuming(self, programs: list[Path], *options: str, first: int = 0) -> None:
        """From some 40 moves of the run, in the folder that the whole run has left."""
        self.remove_written()
        expected = self.execute(programs[0], *options)
        files = files_in(self.folder)
        for writer, reader in programs, programs[::-1]:
            self.remove_written()
            checkpoints = every_checkpoint(self.folder, writer, *options)[first:]
            self.assertGreater(len(checkpoints), 100)
            for checkpoint in checkpoints[::-(len(checkpoints) // 20)]:
                self.assertEqual(checkpoint, seal(body_of(checkpoint), VERSION))
                self.write("run.checkpoint", checkpoint)
                self.assertEqual(self.execute(reader, *options, "--resume", "run.checkpoint"),
                                 expected)
                self.assertEqual(files_in(self.folder), files)


class Checkpoints(LongRunTest):
    def test_world(self) -> None:
        programs = self.build("works.gps")
        self.check_resuming(programs, first=3)
        self.check_resuming(programs, "--seed", "5", "--plot", "Level", "--format", "json", first=3)
        self.check_sample(programs[0])
        self.check_refusals(programs[0])
        self.check_forgeries(programs[0])

    def check_sample(self, program: Path) -> None:
        self.remove_written()
        expected = self.execute(program, "--seed", "7"), files_in(self.folder)
        resumed = self.resume_old(program, "version1.checkpoint")
        self.assertEqual((resumed, files_in(self.folder)), expected)
        self.remove_written()
        resumed = self.execute(program, "--resume", MODELS / "version2.checkpoint")
        self.assertEqual((resumed, files_in(self.folder)), expected)
        study = self.execute(program, "--replications", "4")
        self.assertEqual(self.resume_old(program, "version1-experiment.checkpoint"), study)
        self.assertEqual(
            self.execute(program, "--resume", MODELS / "version2-experiment.checkpoint"), study)

    def resume_old(self, program: Path, name: str) -> Run:
        """Without the note about its age."""
        run = self.execute(program, "--resume", MODELS / name)
        rest, notes = re.subn(r".*goes on under the present rules.*\n", "", run.stderr)
        self.assertEqual(notes, 1)
        return Run(run.status, run.stdout, rest)

    def check_refusals(self, program: Path) -> None:
        sample = (MODELS / "version1.checkpoint").read_bytes()
        body = body_of(sample)
        for content, reason in [
            (b"", "it is empty"),
            (b" GENERATE 1\n", "not a checkpoint"),
            (sample[:10], "cut short"),
            (sample[:-1], "cut short"),
            (sample + b"\n", "damaged"),
            (sample[:200] + bytes([sample[200] ^ 1]) + sample[201:], "checksum"),
            (seal(body, version=99), "version"),
            (seal(body[:20] + b"?" + body[21:]), "another text"),
            (seal(body[:20].replace(b"works", b"other") + b"?" + body[21:]), "other.gps"),
            (seal(body[:-9]), "no state of this model"),
            (seal(body + b"\0"), "no state of this model"),
        ]:
            self.write("bad.checkpoint", content)
            run = self.execute(program, "--resume", "bad.checkpoint", status=2)
            self.assertRegex(run.stderr, f"cannot resume from bad.checkpoint: .*{reason}")
            self.assertEqual(run.stdout, "")
        for options, reason in [
            (["--resume", "none"], "none: No such file"),
            (["--resume", "."], "not a regular file"),
            (["--resume", str(MODELS / "version1.checkpoint"), "--seed", "8"], "no --seed 8"),
            (["--checkpoint-every", "1"], "needs --checkpoint"),
            (["--checkpoint", "c", "--checkpoint-every", "-1"], "number of seconds"),
            (["--checkpoint", "r.json", "--output", "r.json"], "both name"),
        ]:
            self.assertIn(reason, self.execute(program, *options, status=2).stderr)

    def check_forgeries(self, program: Path) -> None:
        """Bytes to spare at the end have the whole state read, and none of it run."""
        body = body_of((MODELS / "version1.checkpoint").read_bytes())
        random = Random(1)
        for _ in range(60):
            forged = bytearray(body + bytes(1000))
            forged[random.randrange(len(body))] = random.randrange(256)
            self.write("bad.checkpoint", seal(bytes(forged)))
            self.execute(program, "--resume", "bad.checkpoint", status=2)

    def test_rescan_and_jobs(self) -> None:
        self.write("sizes.txt", "1\n2 unread\n\n1\n" * 50)
        self.check_resuming(self.build("deck.gps"))

    def test_between_two_events(self) -> None:
        """An integration of many steps is saved on its way."""
        model = self.write("swing.gps", SWING)
        programs = build_both(model, self.folder, is_quick=True)[1]
        expected = self.execute(programs[0])
        checkpoints = every_checkpoint(self.folder, programs[0])
        self.assertGreater(len(checkpoints), 6)
        for checkpoint in checkpoints:
            self.write("run.checkpoint", checkpoint)
            self.assertEqual(self.execute(programs[1], "--resume", "run.checkpoint"), expected)


class Troubles(LongRunTest):
    def test_all(self) -> None:
        self.programs = self.build("troubles.gps")
        self.program = self.programs[0]
        for check in (self.check_deadlocks, self.check_stall, self.check_flood,
                      self.check_recursion, self.check_signals, self.check_experiment,
                      self.check_kills, self.check_environment, self.check_progress):
            with self.subTest(check.__name__):
                check()

    def line(self, comment: str) -> int:
        lines = (MODELS / "troubles.gps").read_text().splitlines()
        return next(number for number, text in enumerate(lines, 1) if text.endswith(f"; {comment}"))

    def stop(self, trouble: int, *options: str, status: int = 3) -> str:
        runs = [self.execute(program, "--set", f"Trouble={trouble}", *options, status=status)
                for program in self.programs]
        self.assertEqual(runs[0].stdout, runs[1].stdout)
        return runs[0].stderr

    def check_deadlocks(self) -> None:
        first, second = self.line("first waits"), self.line("second waits")
        message = self.stop(1)
        self.assertIn(f"troubles.gps:{first}:10: error:", message)
        self.assertIn("transaction 1, clock 2, seed 1", message)
        for text, other in (message, 2), (self.stop(2, status=0), 3):
            self.assertIn("deadlock", text)
            self.assertIn(f":{first}: transaction 1 waits at SEIZE: facility KNIFE is held by "
                          f"transaction {other}", text)
            self.assertIn(f":{second}: transaction {other} waits at SEIZE: facility FORK is held "
                          "by transaction 1", text)
        message = self.stop(9)
        for comment, wait in [("gate", "DOOR is reset"), ("storage", "POOL has 0 of 2 units free"),
                              ("chain", "user chain SHELF"), ("meeting", "assembly set 1")]:
            self.assertRegex(message, f":{self.line(comment)}: transaction .*{wait}")
        self.assertRegex(message, r"POOL has .* between its ENTER and LEAVE stands? transaction")
        self.assertIn("No transaction is left", self.stop(7))

    def check_stall(self) -> None:
        loop = (f"TEST at line {self.line('loop begins')}, "
                f"TRANSFER at line {self.line('loop ends')}\n")
        for options in ALONE_AND_ON_THREADS:
            message = self.stop(3, "--max-stall", "1e5", *options)
            self.assertIn(f"stalled: 100000 block entries at one instant, in a loop of {loop}",
                          message)
            self.assertIn("transaction 1, clock 7, seed 1", message)

    def check_flood(self) -> None:
        self.assertRegex(self.stop(4, "--max-transactions", "1000"),
                         f"come from\n.*:{self.line('source')}: SPLIT.*\n"
                         f"and pile up at\n.*:{self.line('pile')}: .* 997 more .*facility SLOW")

    def check_recursion(self) -> None:
        for options in ALONE_AND_ON_THREADS:
            self.assertIn("DEEPER calls itself too deeply", self.stop(6, *options))
        run = self.limited("-s 512", "--set", "Trouble=6", status=3)
        self.assertIn("DEEPER calls itself too deeply", run.stderr)

    def limited(self, limit: str, *options: str, status: int) -> Run:
        return self.execute("sh", "-c", f'ulimit {limit}; exec "$0" "$@"', self.program, *options,
                            status=status)

    def interrupt(self, number: signal.Signals, *options: str) -> Run:
        """Once it has worked for a few ticks, and so is well into its run."""
        with subprocess.Popen(["env", "--default-signal=INT", self.program, *options],
                              cwd=self.folder, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            try:
                while process.poll() is None and processor_ticks(process) < 5:
                    time.sleep(0.005)
                process.send_signal(number)
                stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
            finally:
                process.kill()
        self.assertEqual(process.returncode, -number, stderr)
        return Run(process.returncode, stdout, stderr)

    def check_signals(self) -> None:
        run = self.interrupt(signal.SIGINT, *ENDLESS)
        self.assertRegex(run.stdout, r"report 1 - .*, interrupted\n(.|\n)* LINE ")
        run = self.interrupt(signal.SIGTERM, *ENDLESS, "--format", "json")
        self.assertIn('"interrupted": true', run.stdout)
        run = self.interrupt(signal.SIGINT, "--set", "Trouble=5")
        self.assertIn("WHILE (1)", run.stderr)
        self.check_going_on("--set", "Trouble=8", "--start", "5e6", "--warmup", "1000")

    def check_going_on(self, *options: str) -> Run:
        run = self.interrupt(signal.SIGTERM, *options, "--checkpoint", "signal.checkpoint")
        self.assertEqual(self.execute(self.programs[1], "--resume", "signal.checkpoint"),
                         self.execute(self.program, *options))
        return run

    def check_experiment(self) -> None:
        options = "--set", "Trouble=8", "--replications", "3", "--warmup", "1e5", "--start", "2e6"
        self.check_going_on(*options, "--metric", "QT$Line")
        self.interrupt(signal.SIGINT, *ENDLESS, "--replications", "2", "--checkpoint", "endless")
        self.assertIn(b"CHOICE", (self.folder / "endless").read_bytes(), "no simulation is saved")

    def check_kills(self) -> None:
        steady = ["--set", "Trouble=8", "--start"]
        for options, life in (["30000"], 0.005), (["20000", "--replications", "100"], 0.05):
            kills, faults = survive(self.programs, steady + options, 4, Random(1), life)
            self.assertEqual((kills, faults), (4, []))

    def check_environment(self) -> None:
        brief = "--set", "Trouble=8", "--start", "100"
        run = self.execute(self.program, *brief, "--checkpoint", "no/folder", status=4)
        self.assertEqual(run.stdout, "")
        self.assertIn("cannot write no/folder: No such file", run.stderr)
        for options in brief, (*brief, "--replications", "2"):
            run = self.execute(self.program, *options, "--checkpoint", "/dev/full", status=4)
            self.assertIn("cannot write /dev/full: No space left", run.stderr)
            self.assertIn("LINE", run.stdout)
        earlier = self.write("earlier", seal(b"whole"))
        run = self.limited("-f 0", *ENDLESS, "--checkpoint", "earlier", "--checkpoint-every", "0",
                           status=4)
        self.assertIn("cannot write earlier: File too large", run.stderr)
        self.assertEqual([path.read_bytes() for path in self.folder.glob("earlier*")],
                         [seal(b"whole")])
        earlier.unlink()
        # A sanitizer cannot start in so little.
        if execute(self.folder, "sh", "-c", 'ulimit -v 50000; "$0" -h', self.program).status == 0:
            self.assertIn("out of memory",
                          self.limited("-v 50000", "--set", "Trouble=4", status=4).stderr)

    def check_progress(self) -> None:
        screen, terminal = pty.openpty()
        with subprocess.Popen([self.program, *ENDLESS], stderr=terminal) as process:
            is_shown = select.select([screen], [], [], TIMEOUT_SECONDS)[0]
            process.kill()
        self.assertRegex(os.read(screen, 200) if is_shown else b"", rb"0% +\d+ of 1e\+15 termin")
        os.close(screen)
        os.close(terminal)


def write_samples() -> None:
    """Of the present version of the format. The single run is within its last START."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Its reports name the model's file, so the path is a bare one.
        shutil.copy(MODELS / "works.gps", folder)
        program = build_both(Path("works.gps"), folder, is_quick=True)[1][0]
        checkpoints = every_checkpoint(folder, program, "--seed", "7")
        name = f"version{HEADER.unpack_from(checkpoints[0])[1]}"
        (MODELS / f"{name}.checkpoint").write_bytes(checkpoints[len(checkpoints) * 9 // 10])
        (folder / "empty").mkdir()
        execute(folder / "empty", program, "--replications", "4", "--checkpoint", folder / "study")
        shutil.copy(folder / "study", MODELS / f"{name}-experiment.checkpoint")


if __name__ == "__main__":
    write_samples()
