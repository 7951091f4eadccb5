"""BRNet on the JARVIS-Leaderboard's SSUB split: both engines, beside the authors' figure."""

from pathlib import Path

import pandas as pd

from snakemat.reporting.labels import composition_stamp
from snakemat.reporting.run_scores import over_seeds, score_runs
from snakemat.reporting.tables import figures, with_spread, write_table

# JARVIS-Leaderboard, contribution BRNet, benchmark ssub_formula_energy (commit 57afc55).
AUTHORS_MAE = 0.1143


def compare_engines(
    *, cards: list[Path], predictions: list[Path], scale: str, **outputs: Path
) -> None:
    runs = score_runs(cards, predictions)
    table = over_seeds(runs)
    by_seed = runs.groupby("engine")["test_mae"].agg(lambda maes: ", ".join(map(figures, maes)))
    shown = pd.DataFrame(
        {
            "Engine": table["engine"],
            "Test MAE (eV/atom)": [*map(with_spread, table["test_mae"], table["test_mae_std"])],
            "By seed": table["engine"].map(by_seed),
            "Epochs": table["epochs"].map("{:.0f}".format),
            "Time (s)": table["seconds"].map(figures),
        }
    )
    shown.loc[len(shown)] = ["the authors' figure", figures(AUTHORS_MAE), "", "", ""]
    write_table(
        runs.assign(authors_mae=AUTHORS_MAE),
        shown,
        "BRNet on the SSUB leaderboard split, with a tenth of its training rows held out.",
        f"{composition_stamp(runs, scale)} Polonium, one of the 345 test rows, is not among the 86 "
        "elements and is left out here.",
        **outputs,
    )
