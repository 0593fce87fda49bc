"""Kills, checkpoints from either system, threads and shards."""
import signal
from pathlib import Path
from random import Random

from tests.harness.support import ROOT, TIMEOUT_SECONDS, Word
from tests.suites.long_run_test import ALONE_AND_ON_THREADS
from tests.tools.kills import CHECKPOINT, files_in, run_briefly, survive
from tests.windows.case import EXAMPLES, WindowsTest, gpssc_exe
from tests.windows.wine import launcher, wait_until, windows_path

SAMPLES = ROOT / "tests/checkpoints"
MODELS_OF_SAMPLES = {"version1-classic": ["once_classic.gps"],
                     "version1-compat": ["compat.gps", "--compat"]}
STUDY = ["run", "bank.gps", "--sweep", "Tellers=3:5", "--replications", "6", "--warmup", "auto"]


class Checkpoints(WindowsTest):
    def build_for_both(self) -> tuple[Path, Path]:
        """The model keeps some of every kind of state, and writes files."""
        self.copy(SAMPLES / "works.gps")
        (self.folder / "bin").mkdir()
        self.gpssc("build", "works.gps", "-o", r"bin\works.exe")
        self.on_linux("build", "works.gps", "-o", "bin/works")
        return (launcher(self.folder / "bin/works.exe", self.folder / "bin/launch"),
                self.folder / "bin/works")

    def outcome(self, *words: Word) -> tuple[str, dict[str, bytes]]:
        """Clears away the files that it returns."""
        printed, files = self.execute(*words).stdout, files_in(self.folder)
        for path in [*self.folder.glob("*.txt"), *self.folder.glob(f"{CHECKPOINT}*")]:
            path.unlink()
        return printed, files

    def test_kills(self) -> None:
        """A file first written just before a kill is not put back, so this model has none."""
        self.gpssc("build", windows_path(EXAMPLES / "barber.gps"))
        windows = launcher(self.folder / "barber.exe", self.folder / "launch")
        for options in ["--start", "1e6"], ["--start", "1e5", "--replications", "20"]:
            self.assertEqual(survive([windows], options, 5, Random(1), 0.05), (5, []))

    def test_from_one_system_to_the_other(self) -> None:
        windows, linux = self.build_for_both()
        expected = self.outcome(linux, "--start", "20000")
        saving = "--start", "20000", "--checkpoint", CHECKPOINT, "--checkpoint-every", "0"
        for writer, reader in (linux, windows), (windows, linux), (windows, windows):
            self.assertTrue(run_briefly(self.folder, [writer, *saving], 1))
            self.assertEqual(self.outcome(reader, "--resume", CHECKPOINT), expected)

    def test_samples(self) -> None:
        self.copy(*SAMPLES.iterdir())
        for sample in SAMPLES.glob("*.checkpoint"):
            with self.subTest(sample.name):
                model = MODELS_OF_SAMPLES.get(sample.stem, ["works.gps"])
                self.as_on_linux("run", *model, "--resume", sample.name)
        self.as_on_linux("merge", "version1-shard1.json", "version1-shard2.json")

    def test_a_kill_of_gpssc_ends_its_model(self) -> None:
        self.copy(EXAMPLES / "barber.gps")
        run = self.start(gpssc_exe(), "run", "barber.gps", "--start", "1e15",
                         "--checkpoint", CHECKPOINT, "--checkpoint-every", "0.1")
        wait_until((self.folder / CHECKPOINT).exists, "the run was saved")
        run.kill()
        # The pipes stay open as long as the model lives.
        run.communicate(timeout=TIMEOUT_SECONDS)
        self.assertEqual(run.returncode, -signal.SIGKILL)


class Experiments(WindowsTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy(EXAMPLES / "bank.gps")

    def test_threads(self) -> None:
        alone = self.as_on_linux(*STUDY, "--jobs", "1")
        self.assertEqual(self.gpssc(*STUDY, "--jobs", "5"), alone)
        self.assertEqual(self.gpssc(*STUDY), alone)

    def test_a_log_from_several_threads(self) -> None:
        logging = ["run", "bank.gps", "--replications", "5", "--trace-time", ":2000", "--log"]
        self.gpssc(*logging, "журнал.csv", "--jobs", "3")
        self.on_linux(*logging, "linux.csv")
        files = files_in(self.folder)
        self.assertEqual(files.keys(), {"bank.gps", "журнал.csv", "linux.csv"})
        self.assertTrue(files["журнал.csv"] == files["linux.csv"])

    def test_a_search(self) -> None:
        self.as_on_linux("run", "bank.gps", "--sweep", "Tellers=3:8", "--minimize", "Tellers",
                         "--subject-to", "QT$Line<=1")

    def test_shards_from_both_systems(self) -> None:
        self.gpssc(*STUDY, "--shard", "1/2", "--output", "часть 1.json")
        self.on_linux(*STUDY, "--shard", "2/2", "--output", "часть 2.json")
        merged = self.as_on_linux("merge", "часть 1.json", "часть 2.json")
        self.assertEqual(merged.stdout, self.gpssc(*STUDY).stdout)
        self.assertEqual(self.gpssc("merge", "часть*.json"), merged)

    def test_endless_recursion_on_any_thread(self) -> None:
        self.copy(SAMPLES / "troubles.gps")
        for options in ALONE_AND_ON_THREADS:
            run = self.gpssc("run", "troubles.gps", "--set", "Trouble=6", *options, status=3)
            self.assertIn("DEEPER calls itself too deeply", run.stderr)

    def test_mpi_is_refused(self) -> None:
        self.assertRegex(self.gpssc(*STUDY, "--mpi", status=4).stderr, "no MPI.*--jobs")
