"""The `fast` recipe and transfer, and `fit --index`."""

import json

import numpy as np
import pandas as pd
import pytest

from project import read, snakemat
from snakemat.nanotube import fast, sampling
from snakemat.nanotube.periods import find_frequencies
from snakemat.nanotube.tables import enter_measured
from snakemat.store import load_model
from snakemat.training.hardware import Runtime

TURN = 2 * np.pi
SQUARE = np.array([(a, b) for a in range(28) for b in range(-8, 20)])
CLOUD = np.random.default_rng(0).integers(0, 16, (900, 4))
LAWS = {
    "sawtooth": (SQUARE, lambda a, b: (2 * a + 3 * b) % 7 * (1 + a / 30) + b**2 / 100),
    "two directions": (SQUARE, lambda a, b: (a % 4 == 1) + b % 5 / 3 + np.sqrt(a + 1)),
    "irrational": (SQUARE, lambda a, b: np.exp(np.sin(TURN * (a / 6.28 - b / 9.1))) + a / 20),
    "one column": (np.arange(0, 1500, 5)[:, None], lambda a: (a % 40 < 15) * np.log(a + 50)),
    "four columns": (CLOUD, lambda a, b, c, d: (a - b + c + 2 * d) % 5 + a * c / 100),
    "no period": (SQUARE, lambda a, b: np.log(a + 2) + np.abs(b - 5) / 9),
}


def seventy_thirty(count):
    return np.split(np.random.default_rng(0).permutation(count), [round(0.7 * count)])


@pytest.mark.parametrize("name", LAWS)
def test_made_up_laws_are_learnt_within_two_per_cent(name):
    points, law = LAWS[name]
    y, (train, test) = law(*points.T), seventy_thirty(len(points))
    weights = fast.train(points[train], y[train], 1, 600, 0, Runtime())
    assert np.abs(fast.predict(weights, points[test], Runtime()) - y[test]).mean() < 0.02 * y.std()
    assert (len(weights["frequencies"]) == 0) == (name == "no period")


def test_noise_has_no_period_and_hides_none():
    noise = np.random.default_rng(0).normal(size=len(SQUARE))
    assert not len(find_frequencies(SQUARE, noise))
    found = find_frequencies(SQUARE, noise + np.cos(TURN * SQUARE[:, 1] / 4))
    np.testing.assert_allclose(np.abs(found), [[0, 0.25]], atol=0.01)


def test_the_fast_recipe_meets_its_accuracy_on_the_dftb_gaps(dftb):
    rows = sampling.split_dftb(dftb, 0)
    train, test = rows[rows["part"] != "test"], rows[rows["part"] == "test"]
    points = [part[["n", "m"]].to_numpy() for part in (train, test)]
    weights = fast.train(
        points[0], train["target"].to_numpy(), fast.MEMBERS, fast.STEPS, 0, Runtime()
    )
    error = np.abs(fast.predict(weights, points[1], Runtime()) - test["target"])
    np.testing.assert_allclose(np.abs(weights["frequencies"]), [[1 / 3, 1 / 3]])
    assert error[test["diameter"] >= 1].max() <= 0.004
    assert error[test["diameter"] >= 0.7].mean() <= 0.0005


@pytest.fixture(scope="module")
def folder(dftb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tubes")
    dftb.to_csv(folder / "dftb.csv", index=False)
    enter_measured(table=folder / "measured.csv")
    return folder


def fit(table, out, *options):
    snakemat("fit", table, "--target", "gap", "--index", "n", "m", "--out", out, *options)
    return json.loads((out / "model.json").read_text())


@pytest.fixture(scope="module")
def model(folder):
    fit(folder / "dftb.csv", folder / "model", "--members", 2, "--epochs", 600)
    return folder / "model"


def test_fit_uses_the_fast_recipe_and_predict_names_odd_rows(model, dftb, tmp_path):
    card = json.loads((model / "model.json").read_text())
    assert (card["recipe"], card["steps"]) == ("fast", 2 * (30 + 600 + 600))
    (tmp_path / "t.csv").write_text("M,N\n5,6\n6,5\n2.5,9\n-1,9\n0,44\n9,9\n")
    snakemat("predict", model, tmp_path / "t.csv", "--out", tmp_path / "o.csv")
    out = read(tmp_path / "o.csv")
    assert out["prediction"][0] == pytest.approx(dftb.set_index(["n", "m"])["gap"][6, 5], abs=0.02)
    assert out["prediction"].isna().tolist() == [False, True, True, True, False, False]
    assert out["note"][1:5].tolist() == [
        "no training row had M > N",
        "M is not a whole number",
        "no training row had M < 0",
        "N is outside 4 to 40, its range in training",
    ]
    assert out["lower"][5] == 0


def test_transfer_carries_a_known_correction_outwards(model, dftb, tmp_path):
    truth = dftb.assign(gap=dftb["gap"] * (1.5 - 0.2 * dftb["gap"]))
    truth[truth["diameter"].between(0.7, 1.3)].to_csv(tmp_path / "few.csv", index=False)
    wide = truth[truth["diameter"] > 1.3]
    wide.to_csv(tmp_path / "wide.csv", index=False)
    fit(tmp_path / "few.csv", tmp_path / "model", "--from", model, "--epochs", 20)
    snakemat("predict", tmp_path / "model", tmp_path / "wide.csv", "--out", tmp_path / "o.csv")
    out = read(tmp_path / "o.csv")
    assert (out["prediction"] - out["gap"]).abs().mean() < 0.01
    assert out["prediction"].min() >= 0
    before, after = load_model(model).arrays, load_model(tmp_path / "model").arrays
    assert all((before[name] == after[name]).all() for name in before if name[0] in "12")


def test_transfer_sets_aside_rows_that_the_base_model_cannot_predict(model, folder, tmp_path):
    (tmp_path / "t.csv").write_text((folder / "measured.csv").read_text() + "5,6,1.27\n")
    card = fit(tmp_path / "t.csv", tmp_path / "model", "--from", model, "--epochs", 1)
    reason = "no training row had m > n in the --from model"
    assert card["set_aside"] == [{"line": 40, "reason": reason}]


def test_the_paper_recipe_fits_and_transfers(folder, tmp_path):
    card = fit(
        folder / "dftb.csv", tmp_path / "a", "--recipe", "paper", "--epochs", 50, "--members", 2
    )
    assert (card["steps"], card["held_out"]["rows"]) == (100, 85)
    assert (
        fit(folder / "measured.csv", tmp_path / "b", "--from", tmp_path / "a", "--epochs", 50)[
            "recipe"
        ]
        == "paper"
    )
    before, after = (load_model(tmp_path / name).arrays for name in "ab")
    np.testing.assert_array_equal(after["2.kernel"][0], before["2.kernel"][card["best_member"]])


def test_odd_rows_are_named_and_repeats_stay_on_one_side(dftb, tmp_path, caplog):
    tubes = dftb[["n", "m", "gap"]].iloc[:60]
    odd = pd.DataFrame([(6.5, 1, 1.0), (5, 6, 0.96), (7, -1, 0.5)], columns=tubes.columns)
    pd.concat([tubes, tubes, odd]).to_csv(tmp_path / "t.csv", index=False)
    card = fit(tmp_path / "t.csv", tmp_path / "model", "--members", 1, "--epochs", 2)
    assert card["set_aside"] == [{"line": 122, "reason": "n is not a whole number"}]
    assert "line 123, but hardly any training row had m > n" in caplog.text
    assert "line 124, but hardly any training row had m < 0" in caplog.text
    lines = set(card["held_out"]["lines"])
    assert all((line in lines) == (line + 60 in lines) for line in range(2, 62))
