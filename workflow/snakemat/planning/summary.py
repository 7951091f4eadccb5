"""What the claims, the report and the published folder are made from."""

from pathlib import Path

from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

_LIBRARIES = {"torch", "numba", "numpy", "keras", "matminer", "pymatgen", "snakemake"}


def score_file(results: str, name: str) -> str:
    study, item = name.split("/")
    return f"{results}/{name}.csv" if item == "metrics" else f"{results}/{study}/scores/{item}.csv"


def scored_items(config: Config, items: list[str]) -> list[str]:
    """Those of `items` that decide a claim."""
    return [name for name in items if any(c["scores"] == name for c in config["claims"].values())]


def claims_task(config: Config, items: list[str]) -> str:
    return task(
        "reporting.claims.ledger",
        # A list, because a task's maps are sorted.
        claims=[{"id": name} | claim for name, claim in config["claims"].items()],
        names=scored_items(config, items),
        own_tubes=all(config["nanotube"][f"{kind}_table"] for kind in ("dftb", "accurate")),
        scale=config["scale"],
    )


def report_task(config: Config, pins: Path) -> str:
    versions = [pin for pin in pins.read_text().split() if pin.partition("==")[0] in _LIBRARIES]
    return task(
        "reporting.results_page.write",
        databases=[*config["databases"].values()],
        versions=versions,
        scale=config["scale"],
    )
