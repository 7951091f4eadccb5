"""Table 6, with the makers' own packages."""

import json
import os
import shutil

import numpy as np
import pandas as pd
import pytest
from pymatgen.core import Composition

from snakemat.composition.formulas import plain_formulas
from snakemat.errors import SnakematError
from snakemat.peers import runs, trees
from snakemat.peers.problem import Answer


@pytest.fixture
def job(tmp_path):
    table = pd.DataFrame({"plain_formula": "NaCl", "target": np.arange(4.0)})
    table.assign(split=["test", "train", "validation", "train"]).to_parquet(tmp_path / "rows")
    (tmp_path / "summary").write_text("{}")
    paths = {name: tmp_path / name for name in ("rows", "summary", "card", "predictions")}
    return paths | {"seed": 0, "most_epochs": None, "device": "cpu", "threads": 1}


def test_a_peer_never_sees_a_test_target(job, monkeypatch):
    given = []
    monkeypatch.setattr(trees, "solve", lambda p: given.append(p) or Answer(np.zeros(4), 1, 1))
    runs.run(peer="trees", **job)
    train, validation, wanted, *_ = given[0]
    assert (list(train["target"]), list(validation["target"]), list(wanted)) == (
        [1, 3],
        [2],
        ["formula"],
    )


def test_a_peer_whose_predictions_are_not_finite_has_failed(job, monkeypatch):
    monkeypatch.setattr(trees, "solve", lambda _: Answer(np.array([1, np.nan, 1, 1]), 1, 1))
    runs.run(peer="trees", **job)
    assert "not finite" in json.loads(job["card"].read_text())["failure"]
    assert pd.read_parquet(job["predictions"])["prediction"].isna().all()


def test_a_missing_package_is_an_error_and_not_the_peers_failure(job):
    with pytest.raises(SnakematError, match=r"modnet is not installed.*--use-conda"):
        runs.run(peer="modnet", **job)


def test_peers_get_formulas_that_they_read_as_we_do():
    plain = plain_formulas(["NaN", "CuSO4·5H2O", "Fe₂O₃", "(Fe0.00001)2Ni"])
    assert plain[0] == "NaN"
    assert [*map(Composition, plain[1:])] == [
        *map(Composition, ("CuSO9H10", "Fe2O3", {"Fe": 2e-5, "Ni": 1}))
    ]
    assert "e-" not in plain[-1]


@pytest.mark.skipif(not shutil.which("conda") and not os.environ.get("CI"), reason="needs conda")
def test_table6_runs_every_peer_in_its_environment_and_shows_a_failure(project, request):
    project.configure(composition={"peers": {"most_epochs": 2}})
    ours = ["peers/trees", "fractions/ibrnet-drop1-stop2", "elements/setnet-fast"]
    project.edit("peers/trees.py", "\ndef solve(problem):\n    raise MemoryError('too big')\n")
    project.run(*(f"results/tiny/composition/runs/ssub/{run}/seed0/model.json" for run in ours))
    conda = ["--use-conda", "--conda-prefix", request.config.cache.mkdir("peers")]
    peers = [
        f"results/tiny/composition/runs/ssub/peers/{peer}/seed0/model.json"
        for peer in ("roost", "crabnet", "modnet")
    ]
    project.run(*peers, *conda, "--allowed-rules", "train_peer")
    project.run("composition_table6", "--rerun-triggers", "mtime")

    table = pd.read_csv(project.results / "composition/table6.csv").set_index("model")
    assert list(table.index) == ["ibrnet", "roost", "crabnet", "modnet", "trees", "setnet"]
    assert table["failure"].dropna().to_dict() == {"trees": "MemoryError: too big"}
    assert table["test_mae"].drop("trees").between(0.05, 3).all()
    assert table.loc["roost", "engine"] == "aviary-models 1.2.1"
    text = (project.results / "composition/table6.md").read_text()
    assert "| Boosted trees | default | failed: MemoryError: too big |" in text
    assert "REDUCED RUN of other recipes: Roost, CrabNet, MODNet" in text
