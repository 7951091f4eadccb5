import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from project import read, snakemat
from snakemat.composition import members
from snakemat.composition.formulas import parse_formulas
from snakemat.fingerprint import PACKAGE
from snakemat.sources import ssub


@pytest.fixture(scope="module")
def enthalpies(mirror, tmp_path_factory):
    table = ssub.read(mirror / "qmpy/content")[["formula", "value"]].iloc[::2]
    assert not table["formula"].str.contains("Kr").any()
    path = tmp_path_factory.mktemp("tables") / "enthalpies.csv"
    table.to_csv(path, index=False)
    with path.open("a") as file:
        file.write("Li1-xO,-1\nNaCl,unknown\n")
    return path


@pytest.fixture(scope="module")
def model(enthalpies):
    folder = enthalpies.with_name("model")
    options = ["--model", "bnet", "--recipe", "paper", "--epochs", 8, "--members", 2]
    snakemat("fit", enthalpies, "--target", "Value", "--out", folder, *options)
    return folder


def test_fit_learns_and_accounts_for_rows_and_steps(model, enthalpies):
    card = json.loads((model / "model.json").read_text())
    held = card["held_out"]
    assert held["mae"] < held["mae_of_median"] / 2
    assert card["rows_in"] == card["rows"] + len(card["set_aside"]) == 1047
    assert card["set_aside"][-2:] == [
        {"line": 1047, "reason": "x is not a number"},
        {"line": 1048, "reason": "the target 'unknown' is not a finite number"},
    ]
    assert card["steps"] == 2 * 8 * -(-(card["rows"] - held["rows"]) // 32)

    groups = parse_formulas(read(enthalpies)["formula"][:-2]).groups()
    is_held = np.isin(np.arange(len(groups)) + 2, held["lines"])
    assert not set(groups[is_held]) & set(groups[~is_held])


def test_predict_gives_the_held_out_error_and_coverage_that_fit_found(model, enthalpies, tmp_path):
    snakemat("predict", model, enthalpies, "--out", tmp_path / "out.csv")
    held = json.loads((model / "model.json").read_text())["held_out"]
    rows = read(tmp_path / "out.csv").iloc[np.array(held["lines"]) - 2].astype({"value": float})
    assert (rows["prediction"] - rows["value"]).abs().mean() == pytest.approx(held["mae"])
    assert 0.89 <= rows["value"].between(rows["lower"], rows["upper"]).mean() <= 0.93


def test_predict_keeps_every_row_in_its_place(model, tmp_path):
    (tmp_path / "new.csv").write_text("name;Formula\na;Fe2O3\nb;Qq2\nc;O6Fe4\nd;KrF2\ne;HeH\n")
    snakemat("predict", model, tmp_path / "new.csv", "--out", tmp_path / "o.parquet")
    out = pd.read_parquet(tmp_path / "o.parquet").set_index("name")
    assert list(out) == ["Formula", "prediction", "lower", "upper", "note"]
    assert out["prediction"].isna().tolist() == [False, True, False, False, True]
    assert out["prediction"]["a"] == out["prediction"]["c"]
    assert out["note"]["b"] == "Qq is not an element"
    assert out["note"]["d"] == "Kr was absent in training"


def test_both_engines_fit_the_same_model(enthalpies, tmp_path):
    read(enthalpies).iloc[::10].to_csv(tmp_path / "few.csv", index=False)
    errors = []
    for engine in ("torch", "tensorflow"):
        command = [sys.executable, "-m", "snakemat.cli", "fit", tmp_path / "few.csv"]
        options = ["--model", "bnet", "--features", "magpie", "--epochs", "1", "--engine", engine]
        subprocess.run(
            [*command, "--target", "value", "--out", tmp_path / engine, *options], check=True
        )
        card = json.loads((tmp_path / engine / "model.json").read_text())
        assert card["engine"] == engine
        errors.append(card["held_out"]["mae"])
    assert errors[0] == pytest.approx(errors[1], rel=1e-3)


def test_fit_overwrites_nothing_unasked(model, enthalpies, tmp_path, capsys):
    copy = shutil.copytree(model, tmp_path / "model")
    (copy / "notes.txt").write_text("mine")
    fit = ["fit", enthalpies, "--target", "value", "--model", "bnet", "--epochs", 1, "--out"]
    snakemat(*fit, copy, status=1)
    snakemat(*fit, tmp_path, "--overwrite", status=1)
    assert "is not a model" in capsys.readouterr().err
    snakemat(*fit, copy, "--overwrite")
    assert json.loads((copy / "model.json").read_text())["members"] == 1
    assert (copy / "notes.txt").read_text() == "mine"


def test_an_interrupted_fit_leaves_nothing(enthalpies, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(members.joblib, "Parallel", interrupt)
    snakemat("fit", enthalpies, "--target", "value", "--out", tmp_path / "model", status=130)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("weights.safetensors", lambda b: b[:-4] + b"oops", "weights.safetensors is damaged"),
        ("model.json", lambda b: b.replace(b'"members": 2', b'"members": 1'), "json is damaged"),
        ("model.json", lambda b: b[:50], "model.json is damaged"),
        ("model.json", lambda b: b.replace(b'version": 1', b'version": 9'), "is in format 9"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(
    model, enthalpies, tmp_path, capsys, file, change, cause
):
    copy = shutil.copytree(model, tmp_path / "model")
    (copy / file).write_bytes(change((copy / file).read_bytes()))
    snakemat("predict", copy, enthalpies, "--out", tmp_path / "out.csv", status=1)
    assert cause in capsys.readouterr().err


def test_too_small_a_table_is_refused(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("formula,y\n" + "NaCl,1\nKCl,2\n" * 10)
    snakemat("fit", tmp_path / "t.csv", "--target", "y", "--out", tmp_path / "m", status=1)
    assert "2 usable compositions" in capsys.readouterr().err


def test_featurize_keeps_order_across_portions_and_spares_its_input(tmp_path):
    source, counts = tmp_path / "t.csv", np.arange(1, 25_001)
    pd.DataFrame({"formula": [f"Fe{count}O" for count in counts], "O": 0}).to_csv(
        source, index=False
    )
    snakemat("featurize", source, "--features", "fractions", "--out", source, status=1)
    snakemat("featurize", source, "--features", "fractions", "--out", tmp_path / "o.csv")
    out = read(tmp_path / "o.csv")
    np.testing.assert_allclose(out["O_snakemat"], 1 / (counts + 1))
    assert not out["O"].any()


def test_training_code_needs_no_chemistry_or_workflow_library():
    modules = [f"snakemat.training.{path.stem}" for path in PACKAGE.glob("training/[a-z]*.py")]
    modules = [
        *sorted({*modules} - {"snakemat.training.keras_engine"}),
        "snakemat.composition.runs",
        "snakemat.composition.fast_runs",
    ]
    blocked = "sys.modules.update(dict.fromkeys(['snakemake', 'pymatgen', 'matminer', 'scipy']))"
    script = f"import sys; {blocked}; import {', '.join(modules)}"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
