"""An experiment that fails, and so prints the command that replays a replication."""
import re

MODEL = "Rate EQU 1\nGENERATE 1\nADVANCE Rate\nTERMINATE 1\nSTART 1\n"
OPTIONS = "--sweep", "Rate=1,-1", "--replications", "2"


def printed_command(stderr: str) -> str:
    command: str = re.findall(r"to replay replication \d+: (.*)", stderr)[0]
    return command
