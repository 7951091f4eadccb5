"""One training job of a peer. If the peer fails, that is the job's result."""

import contextlib
import importlib
import importlib.metadata
import logging
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snakemat.errors import SnakematError
from snakemat.files import read_json, write_json
from snakemat.peers.problem import Problem
from snakemat.progress import Stopwatch
from snakemat.training.hardware import choose_runtime

log = logging.getLogger(__name__)


@contextlib.contextmanager
def _scratch_folder() -> Iterator[None]:
    """Peers leave files wherever they run."""
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(home)


def _version(package: str) -> str:
    try:
        return f"{package} {importlib.metadata.version(package)}"
    except importlib.metadata.PackageNotFoundError:
        raise SnakematError(
            f"{package} is not installed. Each peer needs its own environment: add --use-conda, "
            "or leave the peer out of composition.peers."
        ) from None


def run(
    *,
    rows: Path,
    summary: Path,
    card: Path,
    predictions: Path,
    peer: str,
    seed: int,
    most_epochs: int | None,
    device: str,
    threads: int,
    matrix: Path | None = None,
) -> None:
    adapter = importlib.import_module(f"snakemat.peers.{peer}")
    facts: dict[str, Any] = {"model": peer, "engine": _version(adapter.PACKAGE), "seed": seed}
    runtime, table = choose_runtime("torch", device, threads), pd.read_parquet(rows)
    inputs = pd.DataFrame(np.load(matrix) if matrix else None, table.index).add_prefix("attribute")
    inputs["formula"] = table["plain_formula"]
    train, validation = (
        inputs.assign(target=table["target"])[table["split"] == part]
        for part in ("train", "validation")
    )
    problem = Problem(train, validation, inputs, seed, runtime, most_epochs)
    stopwatch = Stopwatch(runtime.is_one_core)
    try:
        with _scratch_folder():
            answer = adapter.solve(problem)
        if not np.isfinite(answer.predictions).all():
            raise ValueError("some of its predictions are not finite")
        table["prediction"] = answer.predictions
        facts |= {"epochs": answer.epochs, "parameters": answer.parameters}
        facts |= {"seconds": stopwatch.seconds(), "quickest_epoch": answer.quickest_epoch}
    except Exception as error:
        log.exception("%s failed, and the tables will say so.", peer)
        table["prediction"] = np.nan
        facts["failure"] = f"{type(error).__name__}: {error}"[:200]
    table.to_parquet(predictions)
    facts |= {"recipe": "default", "most_epochs": most_epochs, "data": read_json(summary)}
    write_json(card, runtime.record() | facts)
