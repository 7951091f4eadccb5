"""The nanotube study's fan-out: which runs each table and figure needs."""

from typing import Any

from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

SCHEMES = ("ml", "trl", "phys", "range")

_FUNCTIONS = {
    "metrics": "nanotube_tables.all_metrics",
    "table1": "nanotube_tables.schemes",
    "table2": "nanotube_tables.families",
    "table3": "nanotube_tables.dftb_fits",
    "fig2": "period_figures.activations",
    "fig3": "transfer_figures.schemes",
    "fig4": "transfer_figures.widths",
    "figS1": "period_figures.sine",
    "figS4": "period_figures.frequencies",
    "figS6": "transfer_figures.nonperiodic",
}
# The figures that need no run: each one's function, and the rows that it shows.
DATA_FIGURES = {
    "fig1": ("gaps", "transfer_rows"),
    "fig5": ("split", "dftb_rows"),
    "figS2": ("ranges", "transfer_rows"),
    "figS5": ("broken_period", "dftb_rows"),
}


def _four_layers(widths: dict[str, list[int]]) -> list[str]:
    return [f"snake{s}-relu{r}" for s in sorted(widths["snake"]) for r in sorted(widths["relu"])]


def paper_run(scheme: str, architecture: str, nonperiodic: int | str = 0) -> str:
    return f"paper/{scheme}/{architecture}/nonperiodic{nonperiodic}"


def runs_by_item(config: Config) -> dict[str, list[str]]:
    study = config["nanotube"]
    region = _four_layers(study["good_region"])
    smallest = region[0]
    relu, snake, sine = (
        [paper_run("dftb", f"{activation}{width}") for width in study["widths"]]
        for activation in ("relu", "snake", "sine")
    )
    grid = [paper_run("dftb", architecture) for architecture in _four_layers(study["grid"])]
    fast = [f"fast/dftb/split{study['split_seed'] + k}" for k in range(study["fast"]["splits"])]
    transfers = [paper_run(scheme, architecture) for architecture in region for scheme in SCHEMES]
    ours = ["fast/transfer", "least_squares"]
    items = {
        "table1": transfers + ours,
        "table2": transfers + ours,
        "table3": relu + snake + sine + grid + fast,
        "fig2": relu + snake + grid + fast[:1],
        "fig3": transfers[: len(SCHEMES)] + ours,
        "fig4": transfers,
        "figS1": relu + snake + sine,
        "figS4": [paper_run("dftb", architecture) for architecture in region],
        "figS6": [
            paper_run(scheme, smallest, percent)
            for scheme in ("dftb", "phys")
            for percent in sorted({0, *study["nonperiodic_percents"]})
        ],
    }
    return items | {"metrics": list(dict.fromkeys(run for runs in items.values() for run in runs))}


def item_task(config: Config, item: str) -> str:
    study = config["nanotube"]
    own_settings = {
        "fig2": {"good_region": study["good_region"]},
        "figS5": {"percents": study["nonperiodic_percents"], "seed": study["seed"]},
    }
    function = _FUNCTIONS.get(item) or f"tube_figures.{DATA_FIGURES[item][0]}"
    return task(f"reporting.{function}", scale=config["scale"], **own_settings.get(item, {}))


def table_task(config: Config, table: str) -> str:
    if config["nanotube"][f"{table}_table"]:
        return task("nanotube.tables.enter_own")
    if table == "dftb":
        return task("nanotube.tables.compute_dftb", largest=config["nanotube"]["largest_n"])
    return task("nanotube.tables.enter_measured")


def run_size(config: Config, scheme: str) -> dict[str, int]:
    stage = "" if scheme == "dftb" else "transfer_"
    return {key: config["nanotube"][stage + key] for key in ("members", "epochs")}


def train_task(config: Config, wildcards: Any) -> str:
    study = config["nanotube"]
    return task(
        "nanotube.runs.run",
        architecture=wildcards.architecture,
        scheme=wildcards.scheme,
        nonperiodic=int(wildcards.nonperiodic),
        **run_size(config, wildcards.scheme),
        **{key: study[key] for key in ("check_every", "seed")},
        device=config["device"],
    )


def fast_task(config: Config, split: str) -> str:
    study = config["nanotube"]
    return task(
        "nanotube.fast_runs.fit_dftb",
        split=None if split == "all" else int(split.removeprefix("split")),
        members=study["fast"]["members"],
        epochs=study["fast"]["epochs"],
        seed=study["seed"],
    )
