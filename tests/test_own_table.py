"""What a researcher does with a table: the API, extra inputs, intervals, transfer, the report."""

import json
import re
import shlex
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakemat as api
from project import ROOT, read, snakemat
from snakemat import ensembles, held_out
from snakemat.composition import members
from snakemat.composition.formulas import parse_formulas
from snakemat.sources import ssub
from snakemat.store import Model

QUICK = {"epochs": 6, "members": 2, "threads": 1}


@pytest.fixture(scope="module")
def enthalpies(mirror):
    table = ssub.read(mirror / "qmpy/content")[["formula", "value"]]
    return table.groupby(parse_formulas(table["formula"]).groups()).head(1)


@pytest.fixture(scope="module")
def base(enthalpies):
    return api.fit(enthalpies.iloc[np.arange(len(enthalpies)) % 8 > 0], "value", **QUICK)


@pytest.fixture(scope="module")
def others(enthalpies):
    return enthalpies.iloc[::8]


def mae(model, table, **options):
    return (model.predict(table, **options)["prediction"] - table["value"]).abs().mean()


def test_the_api_and_the_command_make_one_model(others, tmp_path):
    others.to_parquet(tmp_path / "t.parquet", index=False)
    options = ["--target", "value", "--epochs", 2, "--members", 2, "--threads", 1]
    snakemat("fit", tmp_path / "t.parquet", *options, "--out", tmp_path / "a")
    model = api.fit(others, "value", **QUICK | {"epochs": 2})
    model.save(tmp_path / "b")
    with pytest.raises(api.SnakematError, match="holds a model"):
        model.save(tmp_path / "a")
    first, second = (api.load(tmp_path / name).card["weights_sha256"] for name in "ab")
    assert first == second
    snakemat("predict", tmp_path / "b", tmp_path / "t.parquet", "--out", tmp_path / "o.csv")
    columns = ["prediction", "lower", "upper"]
    np.testing.assert_allclose(read(tmp_path / "o.csv")[columns], model.predict(others)[columns])


def test_a_frame_keeps_its_index_and_columns(base):
    frame = pd.DataFrame(
        {"Formula": ["NaCl", None, 7, "OgKr"], "note": [[1], "mine", None, 2.5]}, list("aabc")
    )
    before, out = frame.copy(), base.predict(frame)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(out[list(frame)], frame)
    assert out["prediction"].notna().tolist() == [True, False, False, True]
    assert out["note_snakemat"].iloc[-1] == "Kr was absent in training; Og was absent in training"
    assert api.featurize(frame, "fractions")["Na"].iloc[0] == 0.5


def test_a_prediction_does_not_depend_on_the_other_rows(base, enthalpies):
    together = base.predict(enthalpies)
    for rows in (slice(700, 701), slice(None, None, -3)):
        apart = base.predict(enthalpies.iloc[rows])
        pd.testing.assert_frame_equal(apart, together.iloc[rows], rtol=0, atol=2e-6)


def test_intervals_cover_unseen_rows_and_widen_where_errors_are_larger(base, others):
    rows = base.predict(others)
    assert 0.85 <= rows["value"].between(rows["lower"], rows["upper"]).mean() <= 0.97
    width, error = rows["upper"] - rows["lower"], (rows["prediction"] - rows["value"]).abs()
    assert error[width > width.median()].mean() > error[width <= width.median()].mean()


def test_calibration_on_two_members_holds_for_five():
    random = np.random.default_rng(0)

    def draw(rows, count):
        noise = random.lognormal(0, 0.5, (rows, 1))
        return noise[:, 0] * random.normal(size=rows), 0.4 * noise * random.normal(
            size=(rows, count)
        )

    y, pair = draw(4000, 2)
    parts = [np.arange(4000) // 2000 == half for half in range(2)]
    record, _ = held_out.assess(
        held_out.HeldOut(parts, [pair[p] for p in parts]), y, np.arange(4000)
    )
    y, five = draw(20_000, 5)
    _, lower, upper = held_out.with_interval(five, Model({"held_out": record}, {})).T
    assert 0.9 < np.mean((lower <= y) & (y <= upper)) < 0.94


@given(st.lists(st.floats(-100, 100), min_size=2, max_size=7))
def test_spread_is_the_mean_distance_between_members(values):
    distances = np.abs(np.subtract.outer(values, values))
    expected = distances.sum() / (len(values) * (len(values) - 1))
    assert ensembles.spread(np.array([values]))[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("threshold", "folds"), [(1000, 4), (20, 1)])
def test_scoring_networks_never_saw_a_held_out_composition(others, monkeypatch, threshold, folds):
    """The targets are noise that each composition's rows share, so only a leak could fit them."""
    monkeypatch.setattr(members, "CROSS_VALIDATE_BELOW", threshold)
    few = others.iloc[:100].assign(value=np.random.default_rng(0).normal(size=100))
    table = pd.concat([few, few.assign(formula="(" + few["formula"] + ")2")] * 2)
    model = api.fit(table, "value", **QUICK | {"epochs": 12 if folds == 1 else 8})
    held = model.card["held_out"]
    assert (held["folds"], held["rows"], model.card["rows"]) == (
        folds,
        400 if folds > 1 else 40,
        400,
    )
    assert held["mae"] > 0.9 * held["mae_of_median"]
    assert mae(model, few) < 0.8 * held["mae"]
    assert "no better than the median" in held_out.summary(model.card)[-1]


@pytest.mark.parametrize("network", [{}, {"model": "bnet"}])
def test_extra_inputs_are_learnt_and_checked(others, network):
    random = np.random.default_rng(0)
    table = pd.concat([others.iloc[::2]] * 4, ignore_index=True)
    table = table.assign(
        T=random.uniform(0, 900, len(table)), n=10 ** random.uniform(16, 21, len(table))
    )
    table["value"] = table["T"] / 300 + np.log10(table["n"]) - 18
    model = api.fit(table, "value", extra=["t", "n"], **QUICK | {"members": 1} | network)
    assert model.card["held_out"]["mae"] < model.card["held_out"]["mae_of_median"] / 4
    new = pd.DataFrame(
        {"formula": "Al2O3", "n": [1e18, 1e18, 0, 1e18], "T": [300, "hot", 300, 1e3]}
    )
    out = model.predict(new)
    assert out["prediction"][0] == pytest.approx(1, abs=0.5)
    assert out["prediction"].isna().tolist() == [False, True, True, False]
    assert [note.split()[:3] for note in out["note"][1:]] == [
        ["T", "is", "not"],
        ["n", "must", "be"],
        ["T", "is", "outside"],
    ]
    pd.testing.assert_frame_equal(model.predict(new, extra=["n", "T"]), out)
    with pytest.raises(api.SnakematError, match=r"no column 'T'\. It has: 'formula', 'n'"):
        model.predict(new.drop(columns="T"))


def test_transfer_helps_in_any_unit_and_keeps_frozen_blocks(base, others):
    table = others.assign(value=500 - 96.5 * others["value"])
    few, rest = table.iloc[::5], table.drop(table.index[::5])
    alone, tuned = (api.fit(few, "value", **QUICK, **k) for k in ({}, {"base": base, "freeze": 2}))
    assert mae(tuned, rest) < mae(alone, rest) / 2
    for block in range(4):
        name = f"member1/blocks.{block}.out.weight"
        assert (tuned._stored.arrays[name] == base._stored.arrays[name]).all() == (block < 2)


def test_rows_that_the_base_has_learnt_are_never_held_out(base, enthalpies):
    table = enthalpies.iloc[:400]
    model = api.fit(table, "value", base=base, **QUICK | {"epochs": 2})
    assert sorted(model.card["held_out"]["lines"]) == list(range(1, 401, 8))
    with pytest.raises(api.SnakematError, match="0 usable compositions new to --from"):
        api.fit(table, "value", base=model)


def test_predictions_and_intervals_keep_to_their_bounds(others, enthalpies):
    gaps = others.assign(value=(-others["value"] - 1).clip(lower=0))
    out = api.fit(gaps, "value", highest=2, **QUICK | {"epochs": 3}).predict(enthalpies)
    values = out[["prediction", "lower", "upper"]]
    assert (values.min(axis=None), values.max(axis=None)) == (0, 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"extra": "value"}, "both the target and an --extra"),
        ({"extra": "formula"}, "'formula' holds no numbers"),
        ({"epochs": 0}, "--epochs is a whole number from 1"),
        ({"model": "roost"}, "--model is one of setnet"),
        ({"freeze": 1}, "--freeze cannot be used without --from"),
        ({"lowest": 0}, "Most targets .* below --lowest"),
        ({"lowest": 1, "highest": 0}, "in that order"),
        ({"model": "bnet", "highest": 0}, "--highest cannot be used with the paper recipe"),
    ],
)
def test_contradictions_are_refused(others, options, cause):
    with pytest.raises(api.SnakematError, match=cause):
        api.fit(others, "value", **options)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.links = set(), "", []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_shows_a_users_text_as_text(others, tmp_path):
    name = "<script>$x^$</script>"
    table = others.iloc[:40].astype({"value": object}).rename(columns={"value": name})
    table.iloc[2, 1] = "<b>big</b>"
    model = api.fit(table, name, epochs=1, members=1, threads=1)
    model.save(tmp_path / "model")
    page = Page(tmp_path / "model/report.html")
    assert not {"script", "b"} & page.tags
    assert [link[:15] for link in page.links] == ["data:image/png;"]
    assert f"A model of {name}" in page.text
    assert "3the target '<b>big</b>' is not a finite number" in page.text
    assert f"Held-out MAE {model.card['held_out']['mae']:.4g} on 39 rows" in page.text


def test_the_readmes_example_runs_as_written(tmp_path, monkeypatch):
    commands = re.findall(r"^snakemat (?:fit|predict) .*", (ROOT / "README.md").read_text(), re.M)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    fit, predict = (shlex.split(command)[1:] for command in commands)
    snakemat(*fit, "--epochs", 5, "--threads", 1)
    snakemat(*predict)
    held = json.loads((tmp_path / fit[-1] / "model.json").read_text())["held_out"]
    assert held["mae"] < held["mae_of_median"] / 2
    assert read(predict[-1])[["prediction", "lower", "upper"]].notna().all(axis=None)
