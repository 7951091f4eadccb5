"""What the settings are checked for, and what is planned from them."""

import subprocess
import sys

import pytest
import yaml

from project import ROOT
from snakemat.errors import SnakematError
from snakemat.fingerprint import PACKAGE
from snakemat.planning import settings

SCHEMA = ROOT / "workflow/schemas/config.schema.yaml"


@pytest.fixture
def config():
    return yaml.safe_load(
        "".join(
            (ROOT / f"config/{name}.yaml").read_text()
            for name in ("datasets", "published", "claims", "config")
        )
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sweeps": []}, "composition: .*'sweeps' was unexpected"),
        ({"seeds": [-1]}, "composition.seeds.0: -1 is less than"),
        ({"max_epochs": "many"}, "composition.max_epochs: 'many' is not of type 'integer'"),
        ({"energies": ["sub"]}, "'sub' is unknown. Did you mean ssub"),
        ({"sweep": [[10, 5]]}, "must drop before training stops"),
        ({"baselines": ["brnet", "resnet"]}, "'resnet' is unknown"),
    ],
)
def test_a_bad_setting_is_named(config, change, cause):
    config["composition"] |= change
    with pytest.raises(SnakematError, match=cause):
        settings.check(config, SCHEMA)


def test_a_misspelt_benchmark_case_is_refused_before_any_job(config):
    config["benchmark"]["commands"]["cases"] = ["fit setnets"]
    with pytest.raises(SnakematError, match=r"commands\.cases: .*Did you mean fit setnet"):
        settings.check(config, SCHEMA)


def test_numbers_that_yaml_left_as_text_are_read(config):
    config["composition"] |= {"learning_rate": "1e-3", "seeds": ["0", "1"]}
    settings.check(config, SCHEMA)
    assert (config["composition"]["learning_rate"], config["composition"]["seeds"]) == (
        1e-3,
        [0, 1],
    )


def test_every_setting_has_a_default_and_is_documented(config):
    manual = (ROOT / "config/README.md").read_text()
    for name, rule in yaml.safe_load(SCHEMA.read_bytes())["properties"].items():
        assert set(rule.get("properties", [])) <= set(config[name] if "properties" in rule else [])
        for key in rule.get("properties", [name]):
            assert f"`{key}`" in manual


def test_the_paper_scale_plans_live_sources_and_every_pair_and_seed(project):
    project.config = yaml.safe_load((ROOT / "config/paper.yaml").read_bytes())
    project.configure()
    pending = project.pending("composition_table2")
    assert (pending["train"], pending["fetch_live"], pending["fetch"]) == (4 * 19 * 3, 3, 1)
    project.configure(source="snapshot", datasets={"mp_formation_energy": {"source": "live"}})
    assert project.pending("composition_table2")["fetch_live"] == 1


def test_data_sets_without_a_snapshot_are_replaced_or_left_out_by_name(config):
    config["composition"] |= {
        "energies": ["aflow_formation_energy"],
        "properties": ["mp_band_gap", "ssub"],
    }
    assert settings.check(config, SCHEMA) == [
        "aflow_formation_energy has no snapshot, so aflow_energy takes its place.",
        "mp_band_gap has no snapshot, so it is left out.",
    ]
    assert (config["composition"]["energies"], config["composition"]["properties"]) == (
        ["aflow_energy"],
        ["ssub"],
    )


def test_every_given_fold_gets_a_data_set_whatever_its_name(config):
    folds = ["α", "β", "a-1", "a 1"]
    table = {"path": str(ROOT / "examples/oxides.csv"), "target": "enthalpy", "folds": "fold"}
    config["tables"] = {"mine": table | {"test_folds": folds}}
    settings.check(config, SCHEMA)
    planned = [own["table"]["test_fold"] for own in config["datasets"].values() if "table" in own]
    assert planned == [None, *folds]


def test_planning_needs_only_what_snakemake_itself_installs():
    modules = [f"snakemat.planning.{path.stem}" for path in PACKAGE.glob("planning/[a-z]*.py")]
    script = f"import sys; sys.modules['numpy'] = None; import {', '.join(modules)}"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
