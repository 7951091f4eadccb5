"""The fan-out of the comparison with published errors."""

from typing import Any, NamedTuple

from snakemat.composition.networks import SET_NETWORK
from snakemat.planning import data
from snakemat.planning.jobs import peer_task, task
from snakemat.planning.settings import Config

STARTS = ("scratch", "seen", "withheld")  # the last two say what pre-training did with test rows
RACE = "CritExam__Ef"
_FUNCTIONS = {
    "table1": "peer_benchmark.errors_table",
    "fig1": "peer_benchmark.error_against_time",
    "table2": "composition_transfer.errors_table",
    "fig2": "composition_transfer.learning_curves",
}
_FILES = {
    "crabnet": ["crabnet"],
    "matbench": ["crabnet"],
    "leaderboard": ["qmpy", "ssub_leaderboard_split"],
}


class Run(NamedTuple):
    name: str
    fold: int
    start: str
    rows: int | None  # None for all
    seed: int

    @property
    def folder(self) -> str:
        return f"{self.name}/fold{self.fold}/{self.start}-{self.rows or 'all'}/seed{self.seed}"


def _tasks(config: Config) -> dict[str, dict]:
    return {
        name: config["published"][name]
        for name in config["benchmark"]["tasks"] or config["published"]
    }


def folds(config: Config, name: str) -> range:
    return range(5 if config["published"][name]["suite"] == "matbench" else 1)


def _on_all_rows(
    config: Config, names: list[str], starts: tuple[str, ...], seeds: list[int]
) -> list[Run]:
    return [
        Run(name, fold, start, None, seed)
        for name in names
        for fold in folds(config, name)
        for start in starts
        for seed in seeds
    ]


def runs_by_item(config: Config) -> dict[str, list[Run]]:
    own = config["benchmark"]
    alone = [
        run
        for run in _on_all_rows(config, list(_tasks(config)), ("scratch",), own["seeds"])
        if run.seed == own["seeds"][0] or run.name not in own["first_seed_only"]
    ]
    items = {"table1": alone, "fig1": alone}
    if measured := [name for name, facts in _tasks(config).items() if "pretraining" in facts]:
        items["table2"] = _on_all_rows(config, measured, STARTS, own["transfer_seeds"])
        items["fig2"] = [
            run._replace(rows=rows)
            for run in items["table2"]
            if run.fold == 0
            for rows in (*own["curve_rows"], None)
        ]
    return items


def receipts(config: Config, suite: str) -> list[str]:
    return [data.receipt(config, file) for file in _FILES[suite]]


def rows_task(config: Config, name: str, fold: str) -> str:
    suite = config["published"][name]["suite"]
    return task("composition.published_splits.prepare", suite=suite, name=name, fold=int(fold))


def pretraining_rows_task(config: Config, name: str) -> str:
    source = config["published"][name]["pretraining"]
    return task("composition.published_splits.prepare_pretraining", **source)


def train_task(config: Config, seed: int | str = 0, **settings: Any) -> str:
    usual = {"model": SET_NETWORK, "features": "elements", "device": config["device"]}
    usual["most_epochs"] = config["benchmark"]["most_epochs"]
    return task("composition.fast_runs.run", seed=int(seed), **usual | settings)


def run_task(config: Config, wildcards: Any) -> str:
    most_rows = None if wildcards.rows == "all" else int(wildcards.rows)
    frozen = 0 if wildcards.start == "scratch" else config["benchmark"]["frozen_blocks"]
    return train_task(config, wildcards.seed, most_rows=most_rows, frozen=frozen)


def race_task(config: Config, rival: str) -> str:
    epochs = config["benchmark"]["race_epochs"][rival]
    if rival == SET_NETWORK:
        return train_task(config, most_epochs=epochs, device="cpu")
    return peer_task(rival, seed=0, most_epochs=epochs, device="cpu")


def race_table_task(config: Config) -> str:
    published = config["published"][RACE]["published"]["Roost"]
    return task("reporting.race.against_roost", published=published, scale=config["scale"])


def item_task(config: Config, item: str, runs: list[Run]) -> str:
    starts = {"starts": [run.start for run in runs]} if item in ("table2", "fig2") else {}
    return task(
        f"reporting.{_FUNCTIONS[item]}", tasks=_tasks(config), scale=config["scale"], **starts
    )
