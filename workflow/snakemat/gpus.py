"""The GPUs of this machine, and giving each local job one of its own."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import IO

from snakemat.files import try_lock

LOCKS = Path(".snakemake/gpu-locks")


def visible() -> list[str]:
    """Their names for CUDA_VISIBLE_DEVICES, found without the cost of importing an engine."""
    if (listed := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name.strip() for name in listed.split(",") if name.strip() not in ("", "-1")]
    if not shutil.which("nvidia-smi"):
        return []
    query = ["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True)
    return answer.stdout.split() if answer.returncode == 0 else []


def claim() -> IO[str] | None:
    """Wait for a free GPU and make it the only one in sight, until the returned file is closed."""
    LOCKS.mkdir(parents=True, exist_ok=True)
    names = visible()
    while names:
        for name in names:
            lock = (LOCKS / name.replace("/", "-")).open("w")
            if try_lock(lock):
                os.environ["CUDA_VISIBLE_DEVICES"] = name
                return lock
            lock.close()
        time.sleep(0.5)
    return None
