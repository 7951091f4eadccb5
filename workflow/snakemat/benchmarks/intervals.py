"""How many unseen rows the 90% intervals of `fit` cover, on real tables."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from snakemat import api
from snakemat.benchmarks.timing import write_results
from snakemat.composition.formulas import parse_formulas
from snakemat.composition.splitting import fold_groups

log = logging.getLogger(__name__)

FOLDS = 5


def coverage(
    *,
    tables: list[Path],
    names: list[str],
    splits: int,
    most_epochs: int | None,
    threads: int,
    **outputs: Path,
) -> None:
    records = []
    for name, path in zip(names, tables, strict=True):
        table = pd.read_parquet(path, columns=["formula", "target"])
        groups, shares, errors = parse_formulas(table["formula"]).groups(), [], []
        for seed in range(splits):
            unseen = fold_groups(groups, np.zeros(len(groups)), FOLDS, seed) == 0
            model = api.fit(
                table[~unseen], "target", epochs=most_epochs, seed=seed, threads=threads
            )
            rows = model.predict(table[unseen], threads=threads)
            shares.append(100 * rows["target"].between(rows["lower"], rows["upper"]).mean())
            mae = (rows["prediction"] - rows["target"]).abs().mean()
            errors.append(mae / model.card["held_out"]["mae"])
            log.info("%s, split %d: %.1f%% covered.", name, seed, shares[-1])
        records.append(
            {"table": name, "rows": len(table), "percent_covered": np.mean(shares)}
            | {"least": min(shares), "most": max(shares), "error_over_stated": np.mean(errors)}
        )
    cut = f" REDUCED RUN: at most {most_epochs} epochs." if most_epochs else ""
    stamp = f"{splits} random splits, each with a fifth of the compositions unseen.{cut}"
    write_results(records, "Coverage of the 90% intervals of fit.", stamp, **outputs)
