"""The training jobs of the nanotube study."""

from pathlib import Path
from typing import Any

import pandas as pd

from snakemat.fingerprint import code_digest
from snakemat.nanotube import paper, sampling
from snakemat.nanotube.records import long_predictions, points_of, write_run
from snakemat.store import load_model
from snakemat.training.checkpoint import Checkpoint
from snakemat.training.ensemble import Monitor
from snakemat.training.hardware import choose_runtime
from snakemat.training.task import Task


def task_of(rows: pd.DataFrame, scheme: str) -> Task:
    """The drawn rows and, with a penalty, the whole range, which needs no targets for that."""
    guarded = (rows["part"] == "test") & (scheme in ("phys", "range"))
    used = rows.assign(guarded=guarded)[(rows["draws"] > 0) | guarded]
    return Task(
        points_of(used),
        used["target"].where(used["draws"] > 0, 0).to_numpy(),
        (used["draws"] / used["draws"].sum()).to_numpy(),
        (paper.PENALTY * used["guarded"] / max(1, guarded.sum())).to_numpy(),
    )


def monitors_of(rows: pd.DataFrame) -> dict[str, Monitor]:
    scored = rows[rows["target"].notna()]
    parts = {part: scored[scored["part"] == part] for part in ("validation", "test")}
    return {part: Monitor(points_of(own), own["target"].to_numpy()) for part, own in parts.items()}


def run(
    *,
    rows: Path,
    architecture: str,
    scheme: str,
    nonperiodic: int,
    members: int,
    epochs: int,
    check_every: int,
    seed: int,
    device: str,
    threads: int,
    checkpoints: str,
    checkpoint_seconds: float,
    pretrained_card: Path | None = None,
    pretrained_weights: Path | None = None,
    **outputs: Path,
) -> None:
    """`scheme` is `dftb` for pre-training, or one of ml, trl, phys and range."""
    runtime, table = choose_runtime("torch", device, threads), pd.read_csv(rows)
    if scheme == "dftb":
        table = sampling.break_period(table, nonperiodic, seed)
    if scheme == "range":
        table = table[(table["part"] != "test") | (table["diameter"] < sampling.REDUCED_RANGE_NM)]
    task, monitors = task_of(table, scheme), monitors_of(table)
    pretrained = paper.best_network(load_model(pretrained_card.parent)) if pretrained_card else {}

    settings: dict[str, Any] = {"recipe": "paper", "architecture": architecture, "scheme": scheme}
    settings |= {"nonperiodic": nonperiodic, "members": members, "seed": seed, "epochs": epochs}
    settings |= {"check_every": check_every, "code": code_digest(__name__)}
    data = [*task, *monitors["validation"], *monitors["test"], *pretrained.values()]
    checkpoint = Checkpoint(
        Path(checkpoints), checkpoint_seconds, [settings, runtime.device], *data
    )
    best, history, seconds = paper.train(
        architecture,
        task,
        monitors,
        members,
        seed,
        epochs,
        check_every,
        runtime,
        pretrained,
        checkpoint,
    )

    points = points_of(table)
    by_selection = {name: paper.predict(architecture, best[name], points, runtime) for name in best}
    headline = best["validation"]
    outcome = {
        "best_member": paper.best_member(architecture, headline, monitors["validation"], runtime),
        "steps": members * epochs,
        "seconds": seconds,
    }
    write_run(
        settings | runtime.record() | outcome,
        headline,
        long_predictions(table, by_selection),
        pd.DataFrame(history, columns=["epoch", "rows", *(f"mae_{i}" for i in range(members))]),
        **outputs,
    )
    checkpoint.remove()
