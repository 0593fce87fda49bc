"""What --metric, --plot and --warmup refuse before a run, and the files that runs leave."""
import csv
import io
import json

from tests.harness.support import CommandTest

# One arrival at each whole time. Each savevalue's name says how it is set.
SHOP = """\
Seven    EQU        7
Level    EQU        0
Noise    FUNCTION   RN1,C2
0,0/1,1
Noisy    FVARIABLE  FN$Noise+1
Age      FVARIABLE  M1
Share    FVARIABLE  X$Copied/AC1
Calm     FVARIABLE  Larger(X$Latest,1)
Grid     MATRIX     ,2,2
PROCEDURE Larger(First,Second) BEGIN
    IF (First > Second) THEN RETURN First;
    RETURN Second;
END;
PROCEDURE Raise() BEGIN
    TEMPORARY Old;
    Old = Level;
    Level = Old + 1;
END;
PROCEDURE Triangle(Side) BEGIN
    IF (Side < 1) THEN RETURN 0;
    RETURN Side + Triangle(Side - 1);
END;
Arrive   GENERATE   1
         SAVEVALUE  Raised+,1
         SAVEVALUE  Seven-,1
         SAVEVALUE  Copied,(Larger(X$Raised,0))
         ASSIGN     Carried,(X$Looped+1)
         SAVEVALUE  Looped,P$Carried
         MSAVEVALUE Grid+,1,1,1
         PLUS       (Raise())
         SAVEVALUE  Latest,AC1
         SAVEVALUE  Drawn,FN$Noise
         SAVEVALUE  Summed,(Triangle(4))
         TERMINATE  1
         START      20
"""

LOGGER = """\
Fault    EQU        0
Closes   EQU        1
         GENERATE   1
         OPEN       ("log.txt")
         SEEK       1000000000
         WRITE      XN1
         TEST E     Closes,1,Keep
         CLOSE
Keep     ADVANCE    (-(XN1=Fault))
         TERMINATE  1
         START      30
"""

AMPERVARIABLES = """\
         INTEGER    &COUNT,&I
         REAL       &GAP
         LET        &COUNT=3
         LET        &GAP=1.5
COME     GENERATE   &GAP
         SEIZE      DESK
         RELEASE    DESK
         TERMINATE  1
         DO         &I=1,2
         START      &COUNT,NP
         ENDDO
         PUTPIC     (SYM(BLO,1),SYM(FAC,1),SYM(FAC,2))
[*] [*] [*]
         END
"""


def means(table: str) -> list[float]:
    return [float(row["mean"]) for row in csv.DictReader(io.StringIO(table))]


def numbered(count: int) -> str:
    return "".join(f"{number + 1}\n" for number in range(count))


class Metrics(CommandTest):
    def test_refusals_and_what_is_left(self) -> None:
        self.gpssc("build", self.write("shop.gps", SHOP))
        for options, message in [
            ("--metric Share", "did you mean 'V$SHARE'?"),
            ("--metric 2#Latest", "did you mean 'X$LATEST'?"),
            ("--plot Arrive", "did you mean 'N$ARRIVE'?"),
            ("--metric TB1", "has no table 1"),
            ("--metric V3", "has no variable 3"),
            ("--metric N99", "has no block 99"),
            ("--plot V$Noisy", "draws from RN"),
            ("--metric FN$Noise", "draws from RN"),
            ("--plot Raise()", "sets the variable LEVEL"),
            ("--metric V$Age", "reads M1, which belongs to one transaction"),
            ("--warmup 5 --metric X$Raised", "the savevalue RAISED"),
            ("--warmup auto --metric V$Share", "the savevalue RAISED"),
            ("--warmup 5 --metric X7", "the savevalue SEVEN"),
            ("--warmup 5 --metric X$Looped", "the savevalue LOOPED"),
            ("--warmup 5 --metric MX$Grid(1,1)", "the matrix GRID"),
            ("--warmup 5 --metric Level", "the variable LEVEL"),
        ]:
            with self.subTest(options):
                self.assertIn(message, self.execute("./shop", *options.split(), status=2).stderr)
        metrics = ["X$Latest", "V$Calm", "X$Summed", "Seven", "X$Drawn<1"]
        run = self.execute("./shop", "--warmup=5", "--format=csv",
                           *(f"--metric={metric}" for metric in metrics))
        self.assertEqual(means(run.stdout), [20, 20, 10, 7, 1])

    def test_a_let_can_be_set_and_swept(self) -> None:
        self.gpssc("build", self.write("let.gps", AMPERVARIABLES))
        run = self.execute("./let", "--set=&Gap=2.5", "--sweep=Count=1,4", "--metric=AC1",
                           "--format=csv")
        self.assertEqual(means(run.stdout), [2 * 1 * 2.5, 2 * 4 * 2.5])
        self.execute("./let", "--set=I=2", status=2)
        self.assertEqual(self.execute("./let").stdout, "[COME] [DESK] [2]\n")


class Logs(CommandTest):
    def test_lines_are_appended_and_survive_a_stop(self) -> None:
        self.gpssc("build", self.write("logger.gps", LOGGER))
        log = self.write("log.txt", "old")
        self.execute("./logger", "--start=50000")  # to rewrite the file each time takes minutes
        self.assertEqual(log.read_text(), "old\n" + numbered(50000))
        log.unlink()
        run = self.execute("./logger", "--set=Closes=0", "--set=Fault=4", status=3)
        self.assertIn("negative", run.stderr)
        self.assertEqual(log.read_text(), numbered(4))
        self.execute("./logger", "--warmup=auto", "--replications=2")
        self.assertEqual(sorted(path.name for path in self.folder.glob("log.*")),
                         ["log.r1.txt", "log.r2.txt", "log.txt"])

    def test_a_checkpoint_outlives_a_forgotten_resume(self) -> None:
        self.gpssc("build", self.write("logger.gps", LOGGER))
        first = self.execute("./logger", "--start=7", "--checkpoint=saved")
        self.assertIn("kept as saved.old", self.execute("./logger", "--checkpoint=saved").stderr)
        resumed = self.execute("./logger", "--resume=saved.old", "--checkpoint=saved")
        self.assertEqual(resumed.stdout, first.stdout)


class Capacities(CommandTest):
    def test_a_storage_name_is_its_capacity(self) -> None:
        self.gpssc("build", self.write("shifts.gps", """\
Beds     STORAGE    4
Staff    STORAGE    2
         GENERATE   (Exponential(1,0,1))
         ENTER      Beds
         LEAVE      Beds
         TERMINATE
         GENERATE   10
         BSTORAGE   Staff,5
         TERMINATE  1
         START      2
"""))
        metrics = [f"--metric={it}" for it in ("20#Beds+1", "Staff", "S$Beds", "SC(Beds)>0")]
        run = self.execute("./shifts", "--sweep", "Beds=3,7", "--every", "8", "--format", "json",
                           *metrics)
        rows = [(it["mean"], it["flags"]) for it in json.loads(run.stdout)["points"][1]["metrics"]]
        self.assertEqual(rows[:4], [(141, ""), (2, "unvaried"), (0, "unvaried"), (1, "unvaried")])
        self.assertEqual(rows[4:6], [(141, ""), (5, "unvaried")])
