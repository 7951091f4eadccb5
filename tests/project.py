"""Ways to run, and to kill, the product as a user does."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pandas as pd
import yaml
from snakemake.utils import update_config

from snakemat.cli import main
from snakemat.training.checkpoint import Checkpoint

ROOT = Path(__file__).parents[1]


def snakemat(*arguments, status=0):
    assert main([str(argument) for argument in arguments]) == status


def read(path):
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


class KilledError(Exception):
    pass


class Fatal(Checkpoint):
    """Ends the run straight after a number of saves."""

    saves_left = 0

    def save(self, arrays, notes):
        super().save(arrays, notes)
        self.saves_left -= 1
        if not self.saves_left:
            raise KilledError


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)


class Project:
    def __init__(self, folder, mirror):
        self.folder = folder
        for part in ("workflow", "config", "envs"):
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy(ROOT / "Snakefile", folder)
        self.config = yaml.safe_load((ROOT / "tests/tiny.yaml").read_bytes())
        self.prefix = []
        self.results = folder / "results/tiny"
        self.environment = os.environ | {"PYTHONPATH": str(folder / "workflow")}
        self.configure(mirror=str(mirror))

    def configure(self, **settings):
        update_config(self.config, settings)
        (self.folder / "settings.yaml").write_text(yaml.safe_dump(self.config))

    def start(self, *arguments):
        command = [sys.executable, "-m", "snakemat.cli", "run", *map(str, arguments)]
        return subprocess.Popen(
            [*self.prefix, *command, "--configfile", "settings.yaml"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments, fails=False):
        process = self.start(*arguments)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def kill_when(self, condition, *arguments):
        process = self.start(*arguments)
        try:
            wait_for(lambda: condition() or process.poll() is not None)
            assert process.returncode is None, process.stdout.read()
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def pending(self, *arguments):
        """How many jobs of each rule a run would start."""
        rules = re.findall(r"^ *(?:local)?rule (\w+):$", self.run("--dry-run", *arguments), re.M)
        return Counter(rule for rule in rules if rule != "all")

    def edit(self, module, addition):
        with (self.folder / "workflow/snakemat" / module).open("a") as file:
            file.write(addition)

    def visible_files(self, folder):
        return [path for path in (self.results / folder).rglob("[!.]*") if path.is_file()]
