"""Experiments: their statistics against queueing theory, and their bytes however they are run."""
import csv
import io
import json
import math
import re
import shlex
import signal
import statistics
from typing import Any

from tests.harness import replaying
from tests.harness.report import reports
from tests.harness.support import ROOT, CommandTest, Run, Word, gpssc_path
from tests.harness.terminal import interrupt_on_progress

# M/M/c with arrivals at rate 1. A replication with Fault = 1 fails if it draws below 0.3.
BANK = """\
Service  EQU        0.8
Length   EQU        2000
Backlog  EQU        0
Fault    EQU        0
Tellers  STORAGE    1
         INITIAL    X$Price,2
Cost     FVARIABLE  X$Price#QA$Line
Share    FVARIABLE  X$Served/N$Arrive
Never    FVARIABLE  1/N$Unused
         GENERATE   ,,,1
         TEST G     (Uniform(3,0,1)),(0.3#Fault),Unused
         SPLIT      Backlog,Wait
         TERMINATE
Unused   SEIZE      Nobody
         ADVANCE    (-Fault)
         RELEASE    Nobody
         TERMINATE
Arrive   GENERATE   (Exponential(1,0,1))
Wait     QUEUE      Line
         ENTER      Tellers
         DEPART     Line
         ADVANCE    (Exponential(2,0,Service))
         LEAVE      Tellers
         SAVEVALUE  Served+,1
         TERMINATE
         GENERATE   Length
         TERMINATE  1
         START      1
"""

# One arrival at each whole time, served in half a unit; about half the runs use the spare queue.
CLOCKWORK = """\
Word     EQU        "plain"
         GENERATE   1
         QUEUE      Line
         ADVANCE    0.5
         DEPART     Line
         TERMINATE
         GENERATE   ,,,1
         OPEN       ("log.txt")
         WRITE      Word
         CLOSE
         TRANSFER   0.5,,Done
         QUEUE      Spare
         ADVANCE    2
         DEPART     Spare
Done     TERMINATE
         GENERATE   10.75
         TERMINATE  1
         START      1
         CLEAR
         START      1,NP
         CLEAR
"""

WAIT = "--metric QT$Line"
STUDY = "--sweep Tellers=1:2 --sweep Service=0.7,1.4 --replications 7 --set Length=500"
T_9, T_29 = 2.262157162798, 2.045229642133  # Student's t at 97.5%, from tables


def erlang_wait(servers: int, service: float) -> float:
    busy = service**servers / math.factorial(servers) / (1 - service / servers)
    idle = sum(service**k / math.factorial(k) for k in range(servers))
    return busy / (idle + busy) * service / (servers - service)


class BankTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bank.gps", BANK)

    def bank(self, options: str, status: int = 0) -> Run:
        return self.gpssc("run", "bank.gps", *options.split(), status=status)

    def rows(self, options: str, status: int = 0) -> list[dict[str, str]]:
        text = self.bank(f"{options} --format csv", status).stdout
        return list(csv.DictReader(io.StringIO(text)))

    def points(self, options: str, status: int = 0) -> Any:
        return json.loads(self.bank(f"{options} --format json", status).stdout)["points"]

    def metric(self, options: str) -> Any:
        return self.points(options)[0]["metrics"][0]


class Statistics(BankTest):
    def test_sweep_agrees_with_erlang(self) -> None:
        rows = self.rows(f"--sweep Tellers=3:6 --set Service=2.4 --set Length=20000 {WAIT} "
                         "--warmup 500 --replications 30")
        self.assertEqual(list(rows[0])[:5],
                         ["TELLERS", "metric", "mean", "half_width", "replications"])
        self.assertEqual([row["TELLERS"] for row in rows], list("3456"))
        for row in rows:
            wait, half_width = erlang_wait(int(row["TELLERS"]), 2.4), float(row["half_width"])
            self.assertLess(half_width, 0.1 * wait)
            self.assertAlmostEqual(float(row["mean"]), wait, delta=2 * half_width)

    def test_intervals_and_pairs(self) -> None:
        first, second = (point["metrics"][0] for point in self.points(
            f"--sweep Service=0.79,0.8 {WAIT}"))
        changes = [b - a for a, b in zip(first["values"], second["values"])]
        [paired] = second["differences"]
        for figures, values in (first, first["values"]), (paired, changes):
            self.assertAlmostEqual(figures["mean"], statistics.mean(values))
            self.assertAlmostEqual(figures["half_width"],
                                   T_9 * statistics.stdev(values) / math.sqrt(10))
        # Only shared random numbers can show so small a difference.
        self.assertLess(paired["half_width"], paired["mean"])
        self.assertLess(paired["mean"], first["half_width"])
        self.assertIn("includes 0", self.bank(f"--sweep X$Price=1,2 {WAIT}").stdout)

    def test_precision_stops_soon_after_it_is_met(self) -> None:
        found = self.metric(f"{WAIT} --precision 5%")
        count = found["replications"]
        self.assertLessEqual(found["half_width"], 0.05 * found["mean"])
        fewer = self.metric(f"{WAIT} --replications {count // 2}")
        self.assertGreater(fewer["half_width"], 0.05 * fewer["mean"])
        self.assertEqual(fewer["values"], found["values"][:count // 2])
        self.assertEqual(self.metric("--metric X$Price --precision 1%")["replications"], 10)

    def test_precision_says_when_it_reaches_its_cap(self) -> None:
        run = self.bank(f"{WAIT} --precision 0.1% --replications 30 --format json")
        found = json.loads(run.stdout)["points"][0]["metrics"][0]
        self.assertAlmostEqual(found["half_width"], T_29 * found["deviation"] / math.sqrt(30))
        self.assertIn("cap of 30 replications", run.stderr)

    def test_automatic_warmup_cuts_a_backlog(self) -> None:
        # 500 customers drain at 1/0.8 - 1 a unit of time, and so last until about 2000.
        [point] = self.points(f"--set Backlog=500 --set Length=20000 {WAIT} --warmup auto")
        self.assertTrue(1800 < point["warmup"] < 4000, point["warmup"])
        self.assertAlmostEqual(point["metrics"][0]["mean"], erlang_wait(1, 0.8), delta=0.4)
        alone = self.bank("--set Backlog=500 --set Length=20000 --warmup auto").stdout
        self.assertEqual(float(reports(alone)[0]["RUN start"]), point["warmup"])

    def test_growth(self) -> None:
        stable, overloaded = self.points("--sweep Service=0.95,1.25 --warmup auto")
        self.assertEqual(stable["growing"], [])
        self.assertTrue(overloaded["unsteady"])
        self.assertAlmostEqual(overloaded["growing"][0]["rate"], 1 - 1 / 1.25, delta=0.03)
        self.assertIn("queue LINE grows", self.bank("--set Service=1.25").stderr)
        for seed in range(20):
            self.assertEqual(self.bank(f"--set Service=0.95 --seed {seed}").stderr, "")

    def test_a_ratio_without_a_denominator_is_missing(self) -> None:
        rows = self.rows("--metric V$Never --metric FT$Nobody --metric FC$Nobody")
        self.assertEqual([(row["mean"], row["replications"]) for row in rows],
                         [("", "0"), ("", "0"), ("0", "10")])

    def test_whole_number_dialect_keeps_the_fraction(self) -> None:
        # Of the two entries by time 5, one has stayed for 1 and the other for 0.
        self.write("bank.gps", "GENERATE 3,,2\nQUEUE LINE\nADVANCE 1\nDEPART LINE\nTERMINATE\n"
                               "GENERATE 5,,,,0\nPRIORITY 0,BUFFER\nTERMINATE 1\nSTART 1\n")
        self.assertEqual(self.metric(f"--dialect classic {WAIT}")["mean"], 0.5)


class Replications(BankTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bank.gps", CLOCKWORK)

    def test_measured_when_the_last_start_ends_and_joined_by_name(self) -> None:
        found = {row["metric"]: row for row in self.points("--replications 20")[0]["metrics"]}
        self.assertEqual(found["QA$LINE"]["values"], [5 / 10.75] * 20)
        self.assertEqual(set(zip(found["QM$SPARE"]["values"], found["QT$SPARE"]["values"])),
                         {(0, None), (1, 2)})

    def test_warmup_comes_before_the_events_of_its_time_and_after_each_clear(self) -> None:
        self.assertEqual(self.metric("--metric QC$Line --warmup 4")["mean"], 7)
        report = reports(self.bank("--warmup 4.25").stdout)[0]
        self.assertEqual([report[key] for key in ("RUN start", "RUN end", "QUEUE LINE entries")],
                         ["4.250", "10.750", "7"])

    def test_each_writes_files_of_its_own(self) -> None:
        self.bank('--replications 2 --set Word="set"')
        written = {path.name: path.read_text().split()[0] for path in self.folder.glob("log*")}
        self.assertEqual(written, {"log.r1.txt": "set", "log.r2.txt": "set"})


class Failures(BankTest):
    def test_failed_replications_are_named_and_replayed(self) -> None:
        run = self.bank(f"--sweep Fault=0,1 {WAIT} --warmup 10 --replications 20 --format json", 3)
        sound, faulty = json.loads(run.stdout)["points"]
        self.assertTrue(0 < len(faulty["failed"]) < 20)
        self.assertEqual(faulty["metrics"][0]["values"],
                         [None if i + 1 in faulty["failed"] else value
                          for i, value in enumerate(sound["metrics"][0]["values"])])
        replayed = self.gpssc(*shlex.split(replaying.printed_command(run.stderr))[1:], status=3)
        self.assertEqual(replayed.stderr.strip(), faulty["errors"][0]["text"])

    def test_a_shell_leaves_the_words_of_a_replay_as_they_were(self) -> None:
        for name in "a b", "R&D", "Ann's", r"a>b\c", r"|\\b", "&$HOME", "&`id`", '&"', "'$", "&\\":
            self.write(name, replaying.MODEL)
            run = self.gpssc("run", name, *replaying.OPTIONS, status=3)
            script = 'gpssc() { printf "%s\\n" "$@"; }; ' + replaying.printed_command(run.stderr)
            words = self.execute("sh", "-c", script).stdout.splitlines()
            self.assertEqual(words[:2], ["run", name])

    def test_replay_gives_the_same_figures(self) -> None:
        values = self.metric(f"{WAIT} --warmup 100 --seed 5")["values"]
        replayed = json.loads(self.bank("--warmup 100 --seed 5 --replay 7 --format json").stdout)
        self.assertEqual(replayed["reports"][0]["queues"][0]["mean_time"], values[6])

    def test_warmup_never_lengthens_the_run(self) -> None:
        self.assertIn("ended within its warm-up", self.bank(f"{WAIT} --warmup 3000", 3).stderr)

    def test_bad_input(self) -> None:
        self.bank("--metric V$Cost --warmup 100")
        for options, message in [
            ("--set Teller=2", "did you mean 'TELLERS'?"),
            ("--set Price=2", "did you mean 'X$PRICE'?"),
            ("--set Zzzzz=2", "SERVICE"),
            ("--set Tellers", "needs a name, '=' and a value"),
            ("--set Tellers=0", "a capacity is a whole number"),
            ("--set Service=fast", "FAST"),
            ("--set S$Tellers=2 --sweep Tellers=1,2", "a value twice"),
            ("--sweep Tellers=0:3", "a capacity is a whole number"),
            ("--sweep Tellers=6:2", "did you mean 2:6?"),
            ("--sweep Tellers=", "needs a name, '=' and a value"),
            ("--sweep Service=1,,2", "the values are numbers"),
            ("--sweep Service=1:2:0", "step must be positive"),
            ("--sweep Service=1:1e15", "at most 10000 points"),
            ("--sweep Service=1:200 --sweep Length=1:200", "at most 10000 points"),
            ("--sweep Service=1:200 --replications 1e6", "at most 100000000 replications"),
            ("--metric QT$Lien", "LINE"),
            ("--metric QT$Tellers", "no queue TELLERS"),
            ("--metric QT", "needs quotes"),
            ("--metric M1", "one transaction"),
            ("--metric V$Share --warmup 100", "a counter, the savevalue SERVED"),
            ("--precision 1%", "needs --metric"),
            (f"{WAIT} --precision 5", "such as 1%"),
            (f"{WAIT} --precision 1% --shard 1/2", "not --precision"),
            ("--shard 3/2", "I from 1 to N"),
            ("--warmup soon", "or 'auto'"),
            ("--replications 0", "from 1 to"),
            ("--replications 2 --trace", "--replay"),
            ("--compat --replications 2", "only one replication"),
            ("--compat --seed 2", "refuses --seed"),
        ]:
            with self.subTest(options):
                run = self.bank(options, status=2)
                self.assertIn(message, run.stderr)
                self.assertEqual(run.stdout, "")

    def test_warmup_is_refused_beside_a_reset(self) -> None:
        self.write("bank.gps", CLOCKWORK.replace("CLEAR", "RESET"))
        self.assertIn("RESET of its own", self.bank("--warmup 1", status=2).stderr)

    def test_progress_on_a_terminal_and_a_partial_table(self) -> None:
        self.gpssc("build", "bank.gps")
        run = interrupt_on_progress(self.folder, "./bank", "--replications", "1e7",
                                    "--format", "csv")
        self.assertIn("of 10000000 replications", run.stderr)
        self.assertEqual(run.status, -signal.SIGINT)
        row = next(csv.DictReader(io.StringIO(run.stdout)))
        self.assertEqual(row["flags"], "partial")
        self.assertGreater(int(row["replications"]), 0)


class SameBytes(BankTest):
    def shards(self, options: str, count: int) -> list[str]:
        names = [f"{i + 1}.json" for i in range(count)]
        for i, name in enumerate(names):
            self.execute("sh", "-c", '"$@"; [ $? != 2 ]', "-", gpssc_path(), "run", "bank.gps",
                         *options.split(), "--shard", f"{i + 1}/{count}", "--output", name)
        return names

    def test_threads(self) -> None:
        for options in f"{STUDY} --warmup auto", f"--sweep Service=0.5,0.8 {WAIT} --precision 3%":
            outputs = {self.bank(f"{options} --format json --jobs {n}").stdout for n in (1, 2, 7)}
            self.assertEqual(len(outputs), 1)

    def test_shards(self) -> None:
        for options, count, status in (("--warmup auto", 3, 0), ("--set Fault=1", 30, 3)):
            names = self.shards(f"{STUDY} {options}", count)[::-1]
            for form in "text", "csv", "json", "html":
                merged = self.gpssc("merge", *names, "--format", form, status=status)
                self.assertEqual(merged.stdout,
                                 self.bank(f"{STUDY} {options} --format {form}", status).stdout)

    def test_merge_refuses_by_name(self) -> None:
        self.shards(STUDY, 3)
        text = (self.folder / "3.json").read_text()
        self.write("cut.json", text[:-100])
        self.write("edited.json", re.sub(r'(\n +"values": \[)', r"\1-", text, count=1))
        self.bank(f"{STUDY} --seed 2 --shard 3/3 --output seed.json")
        self.bank(f"{STUDY} --shard 3/4 --output four.json")
        self.bank(f"{STUDY} --output whole.json")
        for last, message in [
            ("", "shard 3/3 is missing"),
            ("2.json", "2.json repeats shard 2"),
            ("cut.json", "cut.json is damaged"),
            ("edited.json", "edited.json is damaged"),
            ("seed.json", "seed.json is from another experiment"),
            ("four.json", "four.json is from another experiment"),
            ("whole.json", "whole.json is not a shard"),
            ("absent.json", "absent.json: No such file"),
            ("3.json --output 1.json", "will not overwrite '1.json'"),
        ]:
            with self.subTest(last):
                run = self.gpssc("merge", "1.json", "2.json", *last.split(), status=2)
                self.assertIn(message, run.stderr)

    def test_ranks(self) -> None:
        self.gpssc("build", "bank.gps", "--mpi")
        # Open MPI leaks by design. The ranks talk through shared memory.
        self.env.update(ASAN_OPTIONS="detect_leaks=0", OMPI_MCA_btl="self,vader",
                        OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        mpirun: list[Word] = ["mpirun", "--oversubscribe", "-n", "3", "./bank"]
        for options in (f"{STUDY} --warmup auto --format json --jobs 2",
                        f"{WAIT} --precision 2% --format json", "",
                        "--every 700 --metric Late:Quantile(Line,0.9) --format json"):
            self.assertEqual(self.execute(*mpirun, *options.split()).stdout,
                             self.bank(options).stdout)
        refusal = self.execute(*mpirun, "--set", "Teller=1", status=2).stderr
        self.assertEqual(refusal.count("did you mean"), 1)


class Examples(CommandTest):
    def test_help_lists_the_names(self) -> None:
        self.gpssc("build", ROOT / "examples/bank.gps")
        self.assertRegex(self.execute("./bank", "--help").stdout, r"TELLERS +STORAGE +3\n")

    def test_job_array(self) -> None:
        self.gpssc("build", ROOT / "examples/bank.gps")
        for task in "1", "2":
            self.env.update(SLURM_ARRAY_TASK_ID=task, SLURM_ARRAY_TASK_COUNT="2")
            self.execute("sh", ROOT / "examples/bank.slurm", "--replications", "2")
        self.assertIn("QT$LINE", self.gpssc("merge", "bank-1.json", "bank-2.json").stdout)
