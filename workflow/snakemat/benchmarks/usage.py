"""The time and memory that one of this package's modules takes, run as a program.

A process starts with the peak memory of its parent, so a small one stands between it and ours.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from snakemat.errors import SnakematError
from snakemat.fingerprint import LAUNCH


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    gigabytes: float  # of its largest process


def usage_of(words: list[str], folder: Path) -> Usage:
    command = [sys.executable, *LAUNCH, "benchmarks.usage", *words]
    # A profile would send a timed workflow's jobs to other machines.
    local = {name: value for name, value in os.environ.items() if name != "SNAKEMAKE_PROFILE"}
    done = subprocess.run(command, cwd=folder, env=local, capture_output=True, text=True)
    if done.returncode:
        raise SnakematError(f"{' '.join(words)} failed:\n{done.stderr}")
    return Usage(*json.loads(done.stdout))


if __name__ == "__main__":
    started = time.perf_counter()
    status = subprocess.call([sys.executable, *LAUNCH, *sys.argv[1:]], stdout=sys.stderr)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    gigabytes = used.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    print([time.perf_counter() - started, used.ru_utime + used.ru_stime, gigabytes])
    sys.exit(status)
