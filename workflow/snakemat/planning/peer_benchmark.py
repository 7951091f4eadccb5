"""The fan-out of the comparison with published errors."""

from snakemat.planning import data
from snakemat.planning.jobs import task
from snakemat.planning.settings import Config

ITEMS = {"table1": "errors_table", "fig1": "error_against_time"}
_FILES = {
    "crabnet": ["crabnet"],
    "matbench": ["crabnet"],
    "leaderboard": ["qmpy", "ssub_leaderboard_split"],
}


def _tasks(config: Config) -> dict[str, dict]:
    return {
        name: config["published"][name]
        for name in config["benchmark"]["tasks"] or config["published"]
    }


def runs(config: Config) -> list[str]:
    return [
        f"{name}/fold{fold}/seed{seed}"
        for name, own in _tasks(config).items()
        for fold in range(5 if own["suite"] == "matbench" else 1)
        for seed in config["benchmark"]["seeds"]
    ]


def receipts(config: Config, name: str) -> list[str]:
    return [data.receipt(config, file) for file in _FILES[config["published"][name]["suite"]]]


def rows_task(config: Config, name: str, fold: str) -> str:
    suite = config["published"][name]["suite"]
    return task("composition.published_splits.prepare", suite=suite, name=name, fold=int(fold))


def train_task(config: Config, seed: str) -> str:
    most_epochs, device = config["benchmark"]["most_epochs"], config["device"]
    return task("composition.fast_runs.run", most_epochs=most_epochs, seed=int(seed), device=device)


def item_task(config: Config, item: str) -> str:
    return task(
        f"reporting.peer_benchmark.{ITEMS[item]}", tasks=_tasks(config), scale=config["scale"]
    )
