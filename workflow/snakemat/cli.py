"""The `snakemat` command. It imports a command's libraries only to run it."""

import argparse
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemat.composition.networks import ARCHITECTURES, SET_NETWORK
from snakemat.errors import SnakematError
from snakemat.files import keep_home_clean
from snakemat.progress import show_progress

FEATURES = ("fractions", "magpie")
MOST_USEFUL_THREADS = 8


def _whole_number(lowest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not lowest <= int(text) < 2**31:
            raise argparse.ArgumentTypeError(f"{text} is not between {lowest} and {2**31 - 1}")
        return int(text)

    return whole_number


def _usable_cores() -> int:
    import joblib  # it knows the limits of a container or a cluster job

    return min(joblib.cpu_count(only_physical_cores=True), MOST_USEFUL_THREADS)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="snakemat", description=sys.modules["snakemat"].__doc__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the workflow here; takes Snakemake's arguments")
    fit = commands.add_parser("fit", help="train a model on a table")
    predict = commands.add_parser("predict", help="add a model's predictions to a table")
    featurize = commands.add_parser("featurize", help="add composition features to a table")
    count = _whole_number(1)

    def choice(command: argparse.ArgumentParser, flag: str, *names: str, **more: Any) -> None:
        command.add_argument(flag, choices=names, type=str.lower, **more)

    predict.add_argument("model", type=Path, metavar="MODEL", help="a folder that `fit` wrote")
    for command in (fit, predict, featurize):
        command.add_argument("table", type=Path, metavar="TABLE", help="CSV, TSV, xlsx or Parquet")
        command.add_argument(
            "--formula", metavar="COLUMN", help="default: found by name or content"
        )
        command.add_argument("--threads", type=count, metavar="N", help="default: one per core")
    for command in (predict, featurize):
        command.add_argument("--out", type=Path, required=True, help="a .csv or .parquet file")
    for command in (fit, predict):
        command.add_argument(
            "--index",
            nargs="+",
            metavar="COLUMN",
            help="whole-number inputs, such as a nanotube's n m",
        )
        choice(command, "--device", "auto", "cpu", "cuda", default="auto")
    choice(featurize, "--features", *FEATURES, required=True)

    fit.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    fit.add_argument("--out", type=Path, required=True, metavar="MODEL", help="a new folder")
    fit.add_argument("--overwrite", action="store_true", help="replace a model at --out")
    choice(
        fit, "--model", SET_NETWORK, *ARCHITECTURES, help=f"default: {SET_NETWORK}, which is ours"
    )
    choice(fit, "--features", *FEATURES, help="for the paper's networks; default: fractions")
    choice(
        fit,
        "--recipe",
        "paper",
        "fast",
        help="default: paper for the paper's five networks, else fast",
    )
    fit.add_argument("--from", dest="base", type=Path, metavar="MODEL", help="transfer from this")
    choice(fit, "--engine", "torch", "tensorflow", default="torch")
    fit.add_argument("--epochs", type=count, metavar="N", help="the most that a network trains")
    fit.add_argument("--members", type=count, metavar="N", help="networks to average")
    fit.add_argument("--seed", type=_whole_number(0), default=0, metavar="N")
    return parser


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    keep_home_clean()
    if arguments[:1] == ["run"]:
        from snakemat.commands import run

        return run.main(arguments[1:])
    options = _parser().parse_args(arguments)
    options.threads = options.threads or _usable_cores()
    show_progress()
    try:
        importlib.import_module(f"snakemat.commands.{options.command}").main(options)
    except (SnakematError, OSError) as error:
        print(f"snakemat {options.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. Nothing was written.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
