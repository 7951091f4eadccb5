"""The composition study's fan-out: which runs each table and figure needs."""

from typing import Any, NamedTuple

from snakemat.composition.networks import published_patience
from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

CONTROL = "control"  # BRNet with iBRNet's patience, but no drop in learning rate
PEERS_FOR_GPUS = ("roost", "crabnet")

_FUNCTIONS = {
    "metrics": "composition_tables.all_metrics",
    "table2": "composition_tables.patience_sweep",
    "table3": "composition_tables.energies",
    "table4": "composition_tables.properties",
    "table5": "composition_tables.attributes",
    "fig1": "change_figures.error_change",
    "fig2": "change_figures.time_change",
    "fig3": "change_figures.representation_change",
    "fig4": "bubble_figure.error_against_time",
    "fig5": "parity_figure.prediction_errors",
}


class Run(NamedTuple):
    name: str  # what tables call it
    folder: str  # dataset/features/model-patience/seed


def _runs(
    config: Config, datasets: list[str], features: str, models: list[tuple[str, str]]
) -> list[Run]:
    return [
        Run(name, f"{dataset}/{features}/{model}/seed{seed}")
        for dataset in datasets
        for name, model in models
        for seed in config["composition"]["seeds"]
    ]


def _ibrnet(drop: int, stop: int) -> tuple[str, str]:
    return "ibrnet", f"ibrnet-drop{drop}-stop{stop}"


def runs_by_item(config: Config) -> dict[str, list[Run]]:
    study = config["composition"]
    energies, properties, attributes = (study[k] for k in ("energies", "properties", "attributes"))
    ibrnet = _ibrnet(*study["ibrnet_patience"])
    baselines = [(name, f"{name}-stop{study['baseline_patience']}") for name in study["baselines"]]
    control = CONTROL, f"brnet-stop{study['ibrnet_patience'][1]}"
    models = [*baselines, ibrnet]
    shown = [model for model in models if model[0] in ("elemnet", "brnet", "ibrnet")]
    compared = _runs(config, list(dict.fromkeys(energies + properties)), "fractions", models)
    items = {
        "table2": _runs(config, energies, "fractions", [_ibrnet(*p) for p in study["sweep"]]),
        "table3": _runs(config, energies, "fractions", [*baselines, control, ibrnet]),
        "table4": _runs(config, properties, "fractions", models),
        "table5": _runs(config, attributes, "magpie", models),
        "fig1": compared,
        "fig2": compared,
        "fig3": [
            run
            for features in ("fractions", "magpie")
            for run in _runs(config, attributes, features, [ibrnet])
        ],
        "fig4": _runs(config, energies, "fractions", models),
        "fig5": _runs(config, energies, "fractions", shown),
    }
    return items | {"metrics": list(dict.fromkeys(run for runs in items.values() for run in runs))}


def datasets(config: Config) -> list[str]:
    study = config["composition"]
    return list(dict.fromkeys(study["energies"] + study["properties"] + study["attributes"]))


def item_task(config: Config, item: str, runs: list[Run]) -> str:
    names = [run.name for run in runs]
    return task(f"reporting.{_FUNCTIONS[item]}", names=names, scale=config["scale"])


def train_task(config: Config, wildcards: Any) -> str:
    study = config["composition"]
    return task(
        "composition.runs.run",
        model=wildcards.model,
        features=wildcards.features,
        seed=int(wildcards.seed),
        recipe={
            "drop_after": int(wildcards.drop.removeprefix("-drop")) if wildcards.drop else None,
            "stop_after": int(wildcards.stop),
            "learning_rate": study["learning_rate"],
            "max_epochs": study["max_epochs"],
        },
        engine=config["engine"],
        device=config["device"],
    )


def peer_task(config: Config, wildcards: Any) -> str:
    return task(
        "peers.runs.run",
        [f"peers.{wildcards.peer}"],
        peer=wildcards.peer,
        seed=int(wildcards.seed),
        most_epochs=config["composition"]["peers"]["most_epochs"],
        device=config["device"] if wildcards.peer in PEERS_FOR_GPUS else "cpu",
    )


def engine_task(config: Config, engine: str, seed: str) -> str:
    """BRNet under the published patience, whatever the scale."""
    return task(
        "composition.runs.run",
        model="brnet",
        features="fractions",
        seed=int(seed),
        recipe=published_patience("brnet")
        | {"max_epochs": config["benchmark"]["engine_max_epochs"]},
        engine=engine,
        device="cpu",
    )
