"""--log: its rows, that it leaves the run alone, and that its bytes depend on nothing by chance."""
import csv
import io
import re
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

from tests.harness.support import ROOT, TIMEOUT_SECONDS, CommandTest, Word

HEADING = "replication,transaction,time,block,label,type,entity"
# The second customer waits for desk 1, and meanwhile the choice moves on to desk 2.
DESKS = """\
Near    EQU       1
        INITIAL   X$Choice,1
Twice   FVARIABLE 2#P$Size+Q$Never
Coin    FUNCTION  RN1,D2
.5,1/1,2
Lucky   VARIABLE  FN$Coin+P$Size
        GENERATE  2,,,2
        ASSIGN    Size,(XN1/4)
Ask     SEIZE     X$Choice
        ASSIGN    Note,"=1+2, ""or"" so"
        ADVANCE   3
        RELEASE   Near
        TABULATE  Stay
        TERMINATE 1
        GENERATE  ,,4.5,1
        SAVEVALUE Choice,2
        LOGIC S   FN$Coin
        TERMINATE
Stay    TABLE     M1,1,1,5
        START     2
"""
SHOP = """\
Mean    EQU       1
Fails   EQU       0
        GENERATE  (Exponential(1,0,1.25))
        QUEUE     Line
        SEIZE     Desk
        DEPART    Line
        ADVANCE   (Exponential(2,0,Mean))
        RELEASE   Desk
        TRANSFER  Fails,,Wrong
Out     TERMINATE 1
Wrong   RELEASE   Desk
        START     2000
"""


class LogTest(CommandTest):
    def build(self, text: str, *options: str) -> None:
        self.gpssc("build", self.write("model.gps", text), *options)

    def log(self, *options: Word, status: int = 0) -> str:
        self.execute("./model", "--log", "log.csv", *options, status=status)
        return (self.folder / "log.csv").read_text()

    def rows(self, *options: Word) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.log(*options))))

    def refusal(self, *options: Word) -> str:
        return self.execute("./model", *options, status=2).stderr

    def spools(self) -> list[Path]:
        return list(self.folder.glob("log.csv.*"))


class Rows(LogTest):
    def test_a_worked_model(self) -> None:
        self.build(DESKS)
        self.check_columns()
        self.check_values()
        self.check_filters()
        self.check_refusals()

    def check_columns(self) -> None:
        self.assertEqual(self.log().splitlines(), [
            HEADING,
            "1,1,2,1,,GENERATE,", "1,1,2,2,,ASSIGN,SIZE", "1,1,2,3,ASK,SEIZE,NEAR",
            "1,1,2,4,,ASSIGN,NOTE", "1,1,2,5,,ADVANCE,",
            "1,3,4,1,,GENERATE,", "1,3,4,2,,ASSIGN,SIZE",
            "1,2,4.5,9,,GENERATE,", "1,2,4.5,10,,SAVEVALUE,CHOICE", "1,2,4.5,11,,LOGIC,",
            "1,2,4.5,12,,TERMINATE,",
            "1,1,5,6,,RELEASE,NEAR", "1,3,5,3,ASK,SEIZE,NEAR", "1,1,5,7,,TABULATE,STAY",
            "1,1,5,8,,TERMINATE,", "1,3,5,4,,ASSIGN,NOTE", "1,3,5,5,,ADVANCE,",
            "1,3,8,6,,RELEASE,NEAR", "1,3,8,7,,TABULATE,STAY", "1,3,8,8,,TERMINATE,"])

    def check_values(self) -> None:
        values = ["P$Size", "a, b: M1", "V$Twice", "P$Note", "1/(AC1-5)", "W$Ask", "P7", "Q9"]
        options = [word for value in values for word in ("--log-value", value)]
        rows = self.rows("--trace-transaction", "3", *options)
        self.assertEqual([[row[name] for name in list(row)[7:]] for row in rows[:5]], [
            ["", "0", "", "", "-1", "0", "", "0"],
            ["", "0", "", "", "-1", "0", "", "0"],
            ["0.75", "1", "1.5", "", "", "1", "", "0"],
            ["0.75", "1", "1.5", "", "", "0", "", "0"],
            ["0.75", "1", "1.5", "'=1+2, \"or\" so", "", "0", "", "0"]])
        self.assertEqual(list(rows[0])[7:9], ["P$SIZE", "a, b"])
        for seed in "1", "2", "3":
            plain = "./model", "--format", "json", "--seed", seed
            self.assertEqual(self.execute(*plain, "--log", "log.csv", *options),
                             self.execute(*plain))

    def check_filters(self) -> None:
        filters = "--trace-block", "ask", "--trace-block", "8", "--trace-time", "5:7"
        expected = [HEADING, "1,3,5,3,ASK,SEIZE,NEAR", "1,1,5,8,,TERMINATE,"]
        self.assertEqual(self.log(*filters).splitlines(), expected)
        self.assertEqual(self.execute("./model", "--log", "log.csv", *filters).stderr, "")
        self.assertEqual(self.execute("./model", "--log", "log.csv", "--trace", *filters).stderr,
                         self.execute("./model", *filters).stderr)
        self.assertEqual(self.log("--trace-time", "99:"), HEADING + "\n")

    def check_refusals(self) -> None:
        for value, reason in [("RN1", "draws"), ("V$Lucky", "draws"), ("Exit(0)", "calls EXIT"),
                              ("time: AC1", "already has a column"), ("Q$Nver", "NEVER")]:
            self.assertIn(reason, self.refusal("--log", "log.csv", "--log-value", value))
        self.assertIn("needs --log", self.refusal("--log-value", "M1"))
        (self.folder / "link").symlink_to("model.gps")
        for path in "model.gps", "link", "model":
            self.assertIn("which is an input", self.refusal("--log", path))
        for option in "--output", "--checkpoint":
            self.assertIn("both name", self.refusal("--log", "a.csv", option, "./a.csv"))
        self.assertIn("cannot write none/a.csv",
                      self.execute("./model", "--log", "none/a.csv", status=4).stderr)
        self.assertEqual(self.spools(), [])

    def test_every_dialect_has_a_row_for_each_entry(self) -> None:
        for dialect in "world", "pc", "classic", "h":
            model = (ROOT / "examples/four_dialects.gps").read_text()
            self.build("NEXT VARIABLE P2+1\n" + model, "--dialect", dialect)
            rows = self.rows("--log-value", "P1", "--log-value", "V$NEXT")
            report = self.execute("./model", "--format", "csv").stdout
            counts = re.findall(r"^1,blocks,(\d+),,entries,(\d+)$", report, re.MULTILINE)
            logged = Counter(row["block"] for row in rows)
            self.assertTrue(counts)
            # The classic GENERATE counts only those that have left it.
            sources = {row["block"] for row in rows if row["type"] == "GENERATE"}
            for block, count in counts:
                self.assertIn(logged[block] - int(count), range(1 + (block in sources)), dialect)
            self.assertEqual((rows[0]["P1"], rows[0]["V$NEXT"]),
                             ("0", "1") if dialect in ("classic", "h") else ("", ""))

    def test_a_file_that_the_model_reads_is_spared(self) -> None:
        self.write("in.txt", "7\n")
        self.build(' GENERATE 1\n OPEN (Catenate("in.t","xt"))\n READ 1\n TERMINATE 1\n START 1\n')
        run = self.execute("./model", "--log", "in.txt", status=4)
        self.assertIn("the log is in 'in.1.txt' instead", run.stderr)
        self.assertEqual((self.folder / "in.txt").read_text(), "7\n")
        self.assertEqual(len((self.folder / "in.1.txt").read_text().splitlines()), 5)


class Experiments(LogTest):
    STUDY = "--sweep", "Mean=0.5,1", "--replications", "5", "--log-value", "M1"

    def test_rows_come_in_order(self) -> None:
        self.build(SHOP)
        expected = self.check_replays()
        self.check_shards(expected)
        self.check_scenarios()
        self.check_unequal_counts()
        piped = self.execute("sh", "-c", '"$@" 3>&1 >/dev/null | cat', "-", "./model", *self.STUDY,
                             "--log", "/dev/fd/3")
        self.assertEqual(piped.stdout, expected)

    def check_replays(self) -> str:
        """An experiment's log is those of its replications, each run alone."""
        expected = f"MEAN,{HEADING},M1\n"
        for mean in "0.5", "1":
            for replication in "12345":
                alone = self.log("--set", f"Mean={mean}", "--replay", replication, *self.STUDY[4:])
                expected += "".join(f"{mean},{row}\n" for row in alone.splitlines()[1:])
        for jobs in "1", "2", "7":
            self.assertTrue(self.log(*self.STUDY, "--jobs", jobs) == expected)
        self.assertTrue(self.log(*self.STUDY, "--warmup", "auto") == expected)
        self.assertEqual(self.spools(), [])
        return expected

    def check_shards(self, expected: str) -> None:
        rows = []
        for shard in "123":
            heading, *more = self.log(*self.STUDY, "--shard", f"{shard}/3").splitlines()
            rows += more
        rows.sort(key=lambda row: row.split(",")[:2])
        self.assertTrue([heading, *rows] == expected.splitlines())

    def check_scenarios(self) -> None:
        self.write("plans.csv", 'scenario,Mean\n"@now, as is",1\nquick,0.5\n')
        rows = self.rows("--scenarios", "plans.csv", "--replications", "1", "--trace-block", "Out")
        self.assertEqual(list(rows[0])[:3], ["scenario", "MEAN", "replication"])
        self.assertEqual(Counter(row["scenario"] for row in rows),
                         {"'@now, as is": 2000, "quick": 2000})
        self.assertIn("which is an input",
                      self.refusal("--scenarios", "plans.csv", "--log", "plans.csv"))

    def check_unequal_counts(self) -> None:
        precise = "--start", "20", "--metric", "FR$Desk", "--precision", "3%", "--format", "csv"
        result = next(csv.DictReader(io.StringIO(self.execute("./model", *precise).stdout)))
        self.assertEqual(self.rows(*precise, "--jobs", "4")[-1]["replication"],
                         result["replications"])
        failing = self.log("--set", "Fails=0.1", "--replications", "3", status=3)
        self.assertEqual(re.findall(r"^(\d+),.*,WRONG,", failing, re.MULTILINE), ["1", "2", "3"])

    def test_ranks(self) -> None:
        self.env.update(ASAN_OPTIONS="detect_leaks=0", OMPI_MCA_btl="self,vader",
                        OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        self.build(SHOP, "--mpi")
        ranks = "mpirun", "--oversubscribe", "-n"
        for count in "1", "3":
            self.execute(*ranks, count, "./model", *self.STUDY, "--jobs", "2", "--log", count)
        self.assertTrue((self.folder / "1").read_text() == (self.folder / "3").read_text())


class LongRuns(LogTest):
    room = 0  # Too little for the whole log, so a run that is to be stopped cannot finish first.

    def test_resuming_and_a_full_disk(self) -> None:
        self.build(SHOP)
        for study in "", "--replications 3 --jobs 2":
            options = tuple(f"--start 300000 --trace-block Out --log-value M1 {study}".split())
            expected = self.log(*options)
            self.room = len(expected) - 1
            self.check_kills(options, expected)
            self.check_full_disk(options, expected)

    def stop_after_a_checkpoint(self, stop: signal.Signals, *options: str) -> None:
        checkpoint = self.folder / "run"
        earlier = checkpoint.read_bytes() if checkpoint.exists() else None
        saving = "--checkpoint", "run", "--checkpoint-every", "0.01"
        deadline = time.monotonic() + TIMEOUT_SECONDS
        cramped = "prlimit", f"--fsize={self.room}", "./model"
        with subprocess.Popen([*cramped, *options, *saving], cwd=self.folder,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and time.monotonic() < deadline and (
                    not checkpoint.exists() or checkpoint.read_bytes() == earlier):
                time.sleep(0.001)
            process.send_signal(stop)

    def check_kills(self, options: tuple[str, ...], expected: str) -> None:
        log = self.write("log.csv", "earlier")
        self.stop_after_a_checkpoint(signal.SIGKILL, "--log", "log.csv", *options)
        self.assertEqual(log.read_text(), "earlier")
        spool, = self.spools()
        rows = spool.read_bytes()
        spool.write_bytes(b"x" * len(rows))
        self.assertIn("no longer holds its log", self.refusal("--resume", "run"))
        spool.unlink()
        self.assertIn(f"{spool.name}, cannot be opened", self.refusal("--resume", "run"))
        spool.write_bytes(rows + b"rows from after the checkpoint")
        self.assertIn("its run had no --trace-time",
                      self.refusal("--resume", "run", "--trace-time", "1:"))
        self.stop_after_a_checkpoint(signal.SIGTERM, "--resume", "run")
        self.stop_after_a_checkpoint(signal.SIGKILL, "--resume", "run")
        for _ in "to the end", "and again":
            self.execute("./model", "--resume", "run", "--checkpoint", "run")
            self.assertTrue(log.read_text() == expected)
        self.assertEqual(self.spools(), [])
        (self.folder / "run").unlink()

    def check_full_disk(self, options: tuple[str, ...], expected: str) -> None:
        log = self.write("log.csv", "earlier")
        cramped = "sh", "-c", 'ulimit -f 20000; exec "$@"', "-", "./model", "--log", "log.csv"
        run = self.execute(*cramped, *options, status=4)
        self.assertEqual(run.stderr.count("cannot write log.csv: File too large"), 1)
        self.assertEqual((log.read_text(), self.spools()), ("earlier", []))
        run = self.execute("./model", "--log", "/dev/full", "--start", "1", status=4)
        self.assertIn("cannot write /dev/full: No space left", run.stderr)
        self.stop_after_a_checkpoint(signal.SIGTERM, "--log", "log.csv", *options)
        self.execute(*cramped, "--resume", "run", "--checkpoint", "run", "--checkpoint-every",
                     "0.001", status=4)
        self.execute("./model", "--resume", "run")
        self.assertTrue(log.read_text() == expected)
        (self.folder / "run").unlink()
