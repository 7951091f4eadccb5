"""How soon the set network reaches Roost's published error."""

from pathlib import Path

import pandas as pd

from snakemat.errors import SnakematError
from snakemat.files import read_json
from snakemat.reporting.metrics import scores
from snakemat.reporting.tables import figures, write_table

PUBLISHED_EPOCHS = 300


def against_roost(
    *, ours: Path, predictions: Path, roost: Path, published: float, scale: str, **outputs: Path
) -> None:
    own, theirs = read_json(ours), read_json(roost)
    if "failure" in theirs:
        raise SnakematError(f"Roost failed, so it has no time: {theirs['failure']}")
    test = pd.read_parquet(predictions).query("split == 'test'")
    table = pd.DataFrame(
        {
            "model": ["Roost", "Set network"],
            "epochs": [PUBLISHED_EPOCHS, own["epochs"]],
            "test_mae": [published, scores(test["target"], test["prediction"])["mae"]],
            "seconds": [PUBLISHED_EPOCHS * theirs["quickest_epoch"], own["seconds"]],
        }
    )
    table["times_sooner"] = table["seconds"][0] / table["seconds"]
    shown = table.map(lambda value: figures(value) if isinstance(value, float) else value)
    write_table(
        table.assign(scale=scale),
        shown.set_axis(
            ["Model", "Epochs", "Test MAE (eV/atom)", "Time (s)", "Times sooner"], axis=1
        ),
        f"The set network against Roost on {own['data']['dataset']}.",
        f"Scale: {scale}. Roost's error is the published one. Its time is an estimate: "
        f"{PUBLISHED_EPOCHS} times the quickest of {theirs['epochs']} epochs that "
        f"{theirs['engine']} ran here. Both on one thread of {own['hardware']}.",
        **outputs,
    )
