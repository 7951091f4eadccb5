"""The composition study's fan-out: which runs each table and figure needs."""

from typing import Any, NamedTuple

from snakemat.composition.networks import SET_NETWORK, published_patience
from snakemat.planning import jobs
from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

CONTROL = "control"  # BRNet with iBRNet's patience, but no drop in learning rate
PEERS_FOR_GPUS = ("roost", "crabnet")
PER_ROW = "fig5"  # the item that needs predictions, where scores do for the others

_FUNCTIONS = {
    "metrics": "composition_tables.all_metrics",
    "table2": "composition_tables.patience_sweep",
    "table3": "composition_tables.energies",
    "table4": "composition_tables.properties",
    "table5": "composition_tables.attributes",
    "table6": "comparison_tables.peers",
    "fast": "comparison_tables.recipes",
    "fig1": "change_figures.error_change",
    "fig2": "change_figures.time_change",
    "fig3": "change_figures.representation_change",
    "fig4": "bubble_figure.error_against_time",
    "fig5": "parity_figure.prediction_errors",
}

Model = tuple[str, str]  # what tables call it, and its folder within a data set's


class Run(NamedTuple):
    name: str
    folder: str


class Study(NamedTuple):
    datasets: list[str]
    runs: dict[str, list[Run]]  # by item
    usual_items: list[str]  # those that are made without being named


def _runs(datasets: list[str], models: list[Model], seeds: list[int]) -> list[Run]:
    return [
        Run(name, f"{dataset}/{folder}/seed{seed}")
        for dataset in dict.fromkeys(datasets)
        for name, folder in models
        for seed in seeds
    ]


def _ibrnet(drop: int, stop: int, features: str = "fractions") -> Model:
    return "ibrnet", f"{features}/ibrnet-drop{drop}-stop{stop}"


def _as_published(study: Config, name: str, features: str = "fractions") -> Model:
    if name == "ibrnet":
        drop, stop = study["ibrnet_patience"]
        return _ibrnet(drop, stop, features)
    if name == CONTROL:
        return name, f"{features}/brnet-stop{study['ibrnet_patience'][1]}"
    return name, f"{features}/{name}-stop{study['baseline_patience']}"


def _paper_items(study: Config) -> dict[str, list[Run]]:
    energies, properties, attributes = (study[k] for k in ("energies", "properties", "attributes"))
    five = [*study["baselines"], "ibrnet"]

    def models(names: list[str], features: str = "fractions") -> list[Model]:
        return [_as_published(study, name, features) for name in names]

    def runs(item: str, datasets: list[str], shown: list[Model]) -> list[Run]:
        seeds = study["seeds_by_item"].get(item, study["seeds"])
        return _runs(datasets, shown, seeds[:1] if item == PER_ROW else seeds)

    contents = {
        "table2": (study["swept"] or energies, [_ibrnet(*pair) for pair in study["sweep"]]),
        "table3": (energies, models([*study["baselines"], CONTROL, "ibrnet"])),
        "table4": (properties, models(five)),
        "table5": (attributes, models(five, "magpie")),
        "fig1": (energies + properties, models(five)),
        "fig2": (energies + properties, models(five)),
        "fig3": (attributes, models(["ibrnet"]) + models(["ibrnet"], "magpie")),
        "fig4": (energies, models(five)),
        "fig5": (energies, models([n for n in five if n in ("elemnet", "brnet", "ibrnet")])),
    }
    return {item: runs(item, *content) for item, content in contents.items()}


def _comparisons(study: Config) -> dict[str, list[Run]]:
    def runs(own: Config, models: list[Model]) -> list[Run]:
        ours = SET_NETWORK, f"elements/{SET_NETWORK}-fast"
        datasets = own["datasets"] or study["energies"]
        return _runs(datasets, [*models, ours], own["seeds"] or study["seeds"])

    peers = [(name, f"peers/{name}") for name in study["peers"]["models"]]
    recipes = [
        model
        for name in study["fast"]["models"]
        for model in (_as_published(study, name), (name, f"fractions/{name}-fast"))
    ]
    return {
        "table6": runs(study["peers"], [_as_published(study, "ibrnet"), *peers]),
        "fast": runs(study["fast"], recipes),
    }


def _study(study: Config, left_out: tuple[str, ...] = ()) -> Study:
    every = _paper_items(study) | _comparisons(study)
    items = {item: runs for item, runs in every.items() if item not in left_out}
    usual = [item for item in items if item not in study["on_request"]]
    scored = list(dict.fromkeys(run for item in usual for run in items[item]))
    datasets = list(dict.fromkeys(run.folder.split("/")[0] for run in scored))
    return Study(datasets, items | {"metrics": scored}, ["table1", *usual, "metrics"])


def own_datasets(config: Config) -> list[str]:
    return [name for name, dataset in config["datasets"].items() if "table" in dataset]


def studies(config: Config) -> dict[str, Study]:
    """The paper's study and, if the user has tables, the same study of those."""
    study = config["composition"]
    found = {"composition": _study(study)}
    if names := own_datasets(config):
        own = study | dict.fromkeys(("energies", "properties", "attributes", "swept"), names)
        own |= {key: study[key] | {"datasets": names} for key in ("peers", "fast")}
        own["on_request"] = [item for item in study["on_request"] if item != "fast"]
        found["own"] = _study(own, left_out=("table3",))
    return found


def trunk_datasets(config: Config) -> list[str]:
    """Those on which the runs of BRNet's architecture fork from BRNet's own."""
    study = config["composition"]
    forked = [*study["energies"], *(study["swept"] or []), *own_datasets(config)]
    return forked if config["engine"] == "torch" else []


def item_task(config: Config, item: str, runs: list[Run], reused: list[str]) -> str:
    scored = {} if item == PER_ROW else {"runs": runs, "reused": reused}
    return task(f"reporting.{_FUNCTIONS[item]}", scale=config["scale"], **scored)


def train_task(
    config: Config, model: str, features: str, drop: str, stop: str | int, seed: str
) -> str:
    study = config["composition"]
    return task(
        "composition.runs.run",
        model=model,
        features=features,
        seed=int(seed),
        recipe={
            "drop_after": int(drop.removeprefix("-drop")) if drop else None,
            "stop_after": int(stop),
            "learning_rate": study["learning_rate"],
            "max_epochs": study["max_epochs"],
        },
        engine=config["engine"],
        device=config["device"],
    )


def fast_task(config: Config, wildcards: Any) -> str:
    return task(
        "composition.fast_runs.run",
        model=wildcards.model,
        features=wildcards.features,
        seed=int(wildcards.seed),
        most_epochs=config["composition"]["max_epochs"],
        device=config["device"],
    )


def peer_task(config: Config, wildcards: Any) -> str:
    most_epochs = config["composition"]["peers"]["most_epochs"]
    return jobs.peer_task(
        wildcards.peer,
        seed=int(wildcards.seed),
        most_epochs=None if wildcards.peer == "trees" else most_epochs,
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
