"""A user's table as a data set of the workflow."""

import numpy as np
import pandas as pd
import pytest

from snakemat.composition.formulas import parse_formulas
from snakemat.sources import ssub


@pytest.fixture
def study(project, mirror):
    table = ssub.read(mirror / "qmpy/content")[["formula", "value"]].iloc[300:400]
    table = table.assign(fold=np.arange(100) % 4).set_axis(["Compound", "=Heat", "Fold"], axis=1)
    text = table.to_csv(sep=";", decimal=",", index=False)
    (project.folder / "my data.csv").write_text(f"Measured in spring\n\n{text}Qq;1;1\n")
    entry = {"path": "my data.csv", "target": "=heat", "leave_systems_out": True}
    project.configure(tables={"mine": entry | {"folds": "fold", "test_folds": [1]}})
    return project


def test_every_split_keeps_repeats_and_leaks_nothing(study):
    study.run("own_table1")
    summary = pd.read_csv(study.results / "own/table1.csv").set_index("dataset")
    assert list(summary.index) == ["mine", "mine_systems", "mine_fold_1"]
    assert summary.loc[:, "unreadable":"rows"].sum(axis=1).tolist() == [101] * 3
    assert summary["repeated"].sum() == 0 < summary.loc["mine_fold_1", "also in a held-out fold"]
    assert summary["property"]["mine"] == "'=heat"
    for name in summary.index:
        rows = pd.read_parquet(study.results / f"composition/data/{name}/rows.parquet")
        compositions = parse_formulas(rows["formula"])
        units = compositions.systems() if "systems" in name else compositions.groups()
        assert len(set(units)) < len(rows)
        assert (rows.groupby(units)["split"].nunique() == 1).all()
    lines = rows["id"].str.removeprefix("line ").astype(int)
    assert ((lines % 4 == 1) == (rows["split"] == "test")).all()

    study.configure(tables={"mine": {"test_folds": [9]}})
    assert "to some of those in 'fold': 0, 1, 2, 3" in study.run("own_table1", fails=True)


def test_one_entry_gives_the_whole_comparison(study):
    study.config["tables"]["mine"] = {"path": "my data.csv", "target": "=heat"}
    study.configure(composition={"baselines": ["brnet"], "fast": {"models": ["ibrnet"]}})
    study.run("own")
    assert len(list(study.results.glob("own/fig*.pdf"))) == 5
    table = pd.read_csv(study.results / "own/fast.csv")
    assert table[["model", "recipe"]].to_numpy().tolist() == [
        ["ibrnet", "paper"],
        ["ibrnet", "fast"],
        ["setnet", "fast"],
    ]
    assert table["test_mae_ratio"][1] == pytest.approx(table["test_mae"][1] / table["test_mae"][0])

    with (study.folder / "my data.csv").open("a") as file:
        file.write("NaCl;-2,1;1\n")
    assert study.pending("own")["train_fast_recipe"] == 2
