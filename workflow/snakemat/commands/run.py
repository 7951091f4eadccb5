"""Run the workflow that this package came with, in the current folder."""

import fcntl
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO

from snakemat.fingerprint import PACKAGE

SNAKEFILE = PACKAGE.parent / "Snakefile"


def _claim(marker: IO[str]) -> bool:
    """Lock the marker. The system lifts this lock, unlike Snakemake's, when a run is killed."""
    try:
        fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def main(arguments: list[str]) -> int:
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE)]
    # Later options win, and Snakemake reads a list option up to the next one.
    defaults = ["--cores", "all", "--rerun-incomplete"]
    # Snakemake's scheduler looks for its solver on PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = os.environ | {"PATH": path}
    Path(".snakemake").mkdir(exist_ok=True)
    with Path(".snakemake/snakemat-running").open("a") as marker:
        alone = _claim(marker)
        if alone and marker.tell():
            unlock = [*snakemake, *defaults, "--unlock", *arguments]
            subprocess.run(unlock, env=environment, capture_output=True)
        if alone:
            print(os.getpid(), file=marker, flush=True)
        process = subprocess.Popen(
            [*snakemake, *defaults, *arguments], env=environment, pass_fds=[marker.fileno()]
        )
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the terminal tells Snakemake too
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        status = process.wait()
        if alone and status >= 0:
            marker.truncate(0)
    return status
