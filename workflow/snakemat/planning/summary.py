"""What the claims, the report and the published folder are made from."""

import csv
import hashlib
import json
from pathlib import Path
from typing import Any

from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

RUNS = "composition/runs.csv"  # in the published folder
_LIBRARIES = {"torch", "numba", "numpy", "keras", "matminer", "pymatgen", "snakemake"}


def score_file(results: str, name: str) -> str:
    study, item = name.split("/")
    return f"{results}/{name}.csv" if item == "metrics" else f"{results}/{study}/scores/{item}.csv"


def scored_items(config: Config, items: list[str]) -> list[str]:
    """Those of `items` that decide a claim."""
    return [name for name in items if any(c["scores"] == name for c in config["claims"].values())]


def protocol(config: Config) -> str:
    """A digest of the settings that shape a composition run, but are not in its folder's name."""
    study = config["composition"]
    own = ("max_rows", "energy_bounds", "split_seed", "learning_rate", "max_epochs")
    settings = [config["source"], config["engine"], study["peers"]["most_epochs"]]
    text = json.dumps([*settings, *(study[key] for key in own)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def reusable_runs(config: Config, published: str) -> set[str]:
    path, wanted = Path(published, RUNS), protocol(config)
    if not (config["composition"]["reuse_published"] and path.exists()):
        return set()
    with path.open(encoding="utf-8", newline="") as file:
        return {row["run"] for row in csv.DictReader(file) if row["protocol"] == wanted}


def _ledger(config: Config) -> dict[str, Any]:
    return {
        # A list, because a task's maps are sorted.
        "claims": [{"id": name} | claim for name, claim in config["claims"].items()],
        "own_tubes": all(config["nanotube"][f"{kind}_table"] for kind in ("dftb", "accurate")),
    }


def _credits(config: Config, pins: Path) -> dict[str, Any]:
    versions = [pin for pin in pins.read_text().split() if pin.partition("==")[0] in _LIBRARIES]
    return {"databases": [*config["databases"].values()], "versions": versions}


def claims_task(config: Config, items: list[str]) -> str:
    names = scored_items(config, items)
    return task("reporting.claims.ledger", names=names, scale=config["scale"], **_ledger(config))


def report_task(config: Config, pins: Path) -> str:
    return task("reporting.results_page.write", scale=config["scale"], **_credits(config, pins))


def publish_task(config: Config, published: str, pins: Path) -> str:
    deciders = {claim["scores"] for claim in config["claims"].values()}
    return task(
        "reporting.publishing.publish",
        destination=published,
        score_files={name: score_file(published, name) for name in deciders},
        runs_file=f"{published}/{RUNS}",
        protocol=protocol(config),
        ledger=_ledger(config),
        credits=_credits(config, pins),
        scale=config["scale"],
    )
