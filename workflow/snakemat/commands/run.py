"""Run the workflow that this package came with, in the current folder."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from snakemat.files import try_lock
from snakemat.fingerprint import PACKAGE

# A wheel carries the workflow inside the package. In a checkout it is the other way round.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").exists() else PACKAGE.parents[1]


def _ours_if_missing(argument: str) -> str:
    """Let config/paper.yaml and workflow/profiles/slurm mean ours, in a folder that has none."""
    option, equals, value = argument.rpartition("=")
    bundled = value.startswith(("config/", "workflow/")) and (ROOT / value).exists()
    return f"{option}{equals}{ROOT / value}" if bundled and not Path(value).exists() else argument


def main(arguments: list[str]) -> int:
    arguments = [*map(_ours_if_missing, arguments)]
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "workflow/Snakefile")]
    # Later options win. A profile's settings would not, so beside one the cores are left to it.
    elsewhere = "SNAKEMAKE_PROFILE" in os.environ or any(
        word.startswith(("--profile", "--executor")) for word in arguments
    )
    defaults = [*([] if elsewhere else ["--cores", "all"]), "--rerun-incomplete"]
    # Snakemake's scheduler looks for its solver on PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = os.environ | {"PATH": path}
    Path(".snakemake").mkdir(exist_ok=True)
    with Path(".snakemake/snakemat-running").open("a") as marker:
        # Snakemake's own lock outlives a killed run, which leaves a marker that nobody holds.
        alone = try_lock(marker)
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
