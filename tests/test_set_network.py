"""Our set network, and the `fast` recipe for compositions."""

import json

import numpy as np
import pandas as pd
import pytest
import torch

from project import Fatal, KilledError, read, snakemat
from snakemat import ensembles
from snakemat.composition import descriptors, fast, members, published_splits
from snakemat.composition.features import network_inputs
from snakemat.composition.formulas import parse_formulas
from snakemat.composition.splitting import fold_groups
from snakemat.sources import ssub
from snakemat.training import fast_engine, objective
from snakemat.training.fast_engine import FastRecipe
from snakemat.training.hardware import Runtime
from snakemat.training.muon import Muon
from snakemat.training.recipe import Rows

RECIPE = FastRecipe(
    epochs=4, batch=64, learning_rate=3e-3, weight_decay=0.1, last_rate=0.3, averaging=0.2
)


@pytest.fixture(scope="module")
def enthalpies(mirror):
    return ssub.read(mirror / "qmpy/content")[["formula", "value"]].iloc[::4]


def inputs(formulas):
    return network_inputs(parse_formulas(formulas), "elements")


def train(table, checkpoint=None, scale=1.0):
    rows = Rows(inputs(table["formula"]), scale * table["value"].to_numpy())
    trainer = fast.Trainer("setnet", "elements", RECIPE, Runtime(), fast.bounds_for(rows.y))
    return trainer.start(rows, descriptors.element_descriptors(), 0, checkpoint)


@pytest.fixture(scope="module")
def trained(enthalpies):
    return train(enthalpies)


def test_muon_takes_pytorchs_steps():
    torch.manual_seed(0)
    start = [torch.randn(24, 8), torch.randn(24, 8), torch.randn(8, 16)]
    ours, theirs = ([torch.nn.Parameter(matrix.clone()) for matrix in start] for _ in range(2))
    optimisers = (
        Muon(ours, 0.1, torch.float32),
        torch.optim.Muon(theirs, 0.01, 0.1, adjust_lr_fn="match_rms_adamw"),
    )
    for group in optimisers[0].param_groups:
        group["lr"] = 0.01
    for _ in range(3):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            other.grad = one.grad.clone()
        for optimiser in optimisers:
            optimiser.step()
    for one, other, first in zip(ours, theirs, start, strict=True):
        assert (one - other).norm() < 0.05 * (other - first).norm()  # theirs works in bfloat16


def test_any_elements_and_any_company_give_one_prediction(trained, enthalpies):
    predict = fast.Predictor("setnet", trained.weights, Runtime())
    odd = ["Og", "HeH", "FeCMnSiCrNiMoVNbCoAlTiW0.0001", "Fe2O3"]
    alone = np.concatenate([predict(inputs([formula])) for formula in odd])
    assert np.isfinite(alone).all()
    np.testing.assert_allclose(
        predict(inputs([*enthalpies["formula"], *odd]))[-4:], alone, atol=1e-5
    )


def test_the_targets_unit_changes_nothing(trained, enthalpies):
    x, tiny = inputs(enthalpies["formula"]), train(enthalpies, scale=2.0**-20)
    usual, scaled = (
        fast.Predictor("setnet", member.weights, Runtime())(x) for member in (trained, tiny)
    )
    np.testing.assert_allclose(scaled * 2**20, usual)


def test_a_killed_run_ends_as_an_unbroken_one(trained, enthalpies, tmp_path):
    checkpoint = Fatal(tmp_path, 0, "settings")
    checkpoint.saves_left = 2
    with pytest.raises(KilledError):
        train(enthalpies, checkpoint)
    np.testing.assert_equal(train(enthalpies, checkpoint).weights, trained.weights)
    assert checkpoint.saves_left == -2


def test_it_learns_as_well_without_bfloat16(trained, enthalpies, monkeypatch):
    monkeypatch.setattr(fast_engine, "_precision", lambda _: torch.float32)
    history = train(enthalpies).history
    assert history[-1].loss < history[0].loss / 2
    assert history[-1].loss == pytest.approx(trained.history[-1].loss, rel=0.2)


def test_folds_keep_groups_whole_and_even():
    groups = np.random.default_rng(0).integers(0, 95, 600)
    folds = fold_groups(groups, groups % 3, 10, 0)
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert {len(set(groups[folds == fold])) for fold in range(10)} == {9, 10}


@pytest.fixture
def fit(enthalpies, tmp_path):
    enthalpies.to_csv(tmp_path / "table.csv", index=False)

    def run(name, *options):
        snakemat(
            "fit", tmp_path / "table.csv", "--target", "value", "--out", tmp_path / name, *options
        )
        return json.loads((tmp_path / name / "model.json").read_text())

    return run


def test_fit_trains_our_ensemble_by_default_whatever_the_threads(fit, tmp_path):
    one, two = (fit(f"model{n}", "--epochs", 3, "--members", 2, "--threads", n) for n in (1, 2))
    assert (one["model"], one["recipe"], one["epochs"]) == ("setnet", "fast", (4 * 2 + 2) * 3)
    assert one["weights_sha256"] == two["weights_sha256"]
    assert one["held_out"]["mae"] < one["held_out"]["mae_of_median"] / 2
    assert one["held_out"]["rows"] == one["rows"]
    snakemat("predict", tmp_path / "model1", tmp_path / "table.csv", "--out", tmp_path / "o.csv")
    out = read(tmp_path / "o.csv")
    assert (out["prediction"] - out["value"]).abs().mean() < one["held_out"]["mae"]


def test_a_lone_member_learns_from_every_row(fit):
    card = fit("model", "--epochs", 1, "--members", 1, "--threads", 1)
    saved, folds = -(-card["rows"] // 32), 4 * -(-card["rows"] * 3 // 4 // 32)
    assert (card["members"], card["batch"]) == (1, 32)
    assert card["steps"] == pytest.approx(saved + folds, abs=3)


def test_wild_targets_do_not_bend_the_fit(trained, enthalpies):
    wild = enthalpies.assign(
        value=enthalpies["value"] + 100 * (np.arange(len(enthalpies)) % 25 == 0)
    )
    x = inputs(enthalpies["formula"])
    predicted = fast.Predictor("setnet", train(wild).weights, Runtime())(x)
    assert np.abs(predicted - enthalpies["value"]).max() < 10


def test_the_loss_has_the_likelihoods_gradients_except_on_the_noise_of_wild_rows():
    y = torch.tensor([0.1, -1.0, 2.0, 50.0])
    outputs = torch.tensor([[0.0, -1.0], [0.3, 0.2], [1.0, -0.5], [0.0, 0.0]], requires_grad=True)
    (ours,) = torch.autograd.grad(objective.loss_and_errors(outputs, y)[0], outputs)

    noise, errors = outputs[:, 1].exp(), (outputs[:, 0] - y).abs() + objective.LEAST_NOISE
    surprise = -torch.distributions.Laplace(0, noise).log_prob(errors)
    weighted = surprise * noise.detach() ** (1 - objective.NOISE_DISCOUNT)
    (theirs,) = torch.autograd.grad(weighted.mean(), outputs)
    torch.testing.assert_close(ours.flatten()[:-1], theirs.flatten()[:-1])
    assert (ours[-1, 1], theirs[-1, 1]) == pytest.approx((-3 / 4, -49.02 / 4))


def test_pretraining_withholds_a_composition_however_it_is_spelt():
    table = pd.DataFrame({"formula": ["Fe2O3", "NaCl", "Cl2Na2", "ClNa"], "target": [0, 1, 2, 9]})
    rows = published_splits.pretraining_rows(table.assign(id="a"), ["O6Fe4"])
    assert rows[["formula", "target"]].to_numpy().tolist() == [["NaCl", 2]]


def test_the_fast_recipe_trains_the_papers_networks_too(fit, monkeypatch):
    monkeypatch.setattr(members, "CROSS_VALIDATE_BELOW", 100)
    options = ["--model", "irnet", "--recipe", "fast", "--features", "magpie", "--members", 1]
    held = fit("model", *options, "--epochs", 8)["held_out"]
    assert held["mae"] < held["mae_of_median"]


def test_one_wild_member_of_five_leaves_the_ensemble_alone():
    assert ensembles.combine(np.array([[3, 1e9, 1, 2, 4]])).tolist() == [3]
    assert ensembles.combine(np.array([[1, 2, 6]])).tolist() == [3]
