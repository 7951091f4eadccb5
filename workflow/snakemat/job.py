"""Run one rule's function. Its outputs get their names only once it has returned."""

import argparse
import importlib
import json
import sys
from contextlib import ExitStack
from pathlib import Path

from snakemat import gpus
from snakemat.errors import SnakematError
from snakemat.files import staged
from snakemat.process import prepare_process
from snakemat.progress import show_progress


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", type=json.loads, required=True)
    parser.add_argument("--extras", type=json.loads, default={})
    for option, count in (("--input", 2), ("--inputs", "+"), ("--output", 2)):
        parser.add_argument(option, nargs=count, action="append", default=[])
    job = parser.parse_args()
    prepare_process()

    module, _, name = job.task["function"].rpartition(".")
    label = Path(*Path(job.output[0][1]).parts[-5:-1]) if job.output else name
    show_progress(f"[{label}] ")
    arguments = job.task["settings"] | job.extras
    arguments |= {key: Path(path) for key, path in job.input}
    arguments |= {key: [*map(Path, paths)] for key, *paths in job.inputs}
    try:
        with ExitStack() as stack:
            # Before any engine is imported, and so has looked at the GPUs.
            if arguments.pop("claim_gpu", False) and (lock := gpus.claim()):
                stack.enter_context(lock)
            function = getattr(importlib.import_module(f"snakemat.{module}"), name)
            drafts = {key: stack.enter_context(staged(Path(path))) for key, path in job.output}
            function(**arguments, **drafts)
    except SnakematError as error:
        sys.exit(f"[{label}] Error: {error}")


if __name__ == "__main__":
    main()
