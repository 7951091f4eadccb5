"""The `snakemat` command. It imports a command's libraries only to run it."""

import argparse
import importlib
import sys
from pathlib import Path
from typing import Any

from snakemat.errors import SnakematError
from snakemat.options import CHOICES
from snakemat.process import prepare_process
from snakemat.progress import show_progress


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="snakemat", description=sys.modules["snakemat"].__doc__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands.add_parser("run", help="run the workflow here; takes Snakemake's arguments")
    fit = commands.add_parser("fit", help="train a model on a table")
    predict = commands.add_parser("predict", help="add a model's predictions to a table")
    featurize = commands.add_parser("featurize", help="add composition features to a table")

    def choice(command: argparse.ArgumentParser, name: str, **more: Any) -> None:
        command.add_argument(f"--{name}", choices=CHOICES[name], type=str.lower, **more)

    def columns(command: argparse.ArgumentParser, flag: str, meaning: str) -> None:
        look: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "COLUMN"}
        command.add_argument(flag, default=[], help=meaning, **look)

    def number(flag: str, kind: type, meaning: str, **more: Any) -> None:
        fit.add_argument(flag, type=kind, metavar="N" if kind is int else "X", help=meaning, **more)

    predict.add_argument("model", type=Path, metavar="MODEL", help="a folder that `fit` wrote")
    for command in (fit, predict, featurize):
        command.add_argument("table", type=Path, metavar="TABLE", help="CSV, TSV, xlsx or Parquet")
        command.add_argument(
            "--formula", metavar="COLUMN", help="default: found by name or content"
        )
        command.add_argument("--threads", type=int, metavar="N", help="default: one per core")
    for command in (predict, featurize):
        command.add_argument("--out", type=Path, required=True, help="a .csv or .parquet file")
    for command in (fit, predict):
        columns(command, "--extra", "numeric inputs beside the formula, such as temperature")
        columns(command, "--index", "whole-number inputs, such as a nanotube's n m")
        choice(command, "device", default="auto")
    choice(featurize, "features", required=True)

    fit.add_argument("--target", required=True, metavar="COLUMN", help="the column to predict")
    fit.add_argument("--out", type=Path, required=True, metavar="MODEL", help="a new folder")
    fit.add_argument("--overwrite", action="store_true", help="replace a model at --out")
    choice(fit, "model", help="default: setnet, which is ours")
    choice(fit, "features", help="for the paper's networks; default: fractions")
    choice(fit, "recipe", help="default: paper for the paper's five networks, else fast")
    choice(fit, "engine", default="torch")
    fit.add_argument("--from", dest="base", type=Path, metavar="MODEL", help="transfer from this")
    number("--freeze", int, "with --from, keep this many of setnet's four blocks as they are")
    number("--lowest", float, "predict nothing below this")
    number("--highest", float, "predict nothing above this")
    number("--epochs", int, "the most that a network trains")
    number("--members", int, "networks to average")
    number("--seed", int, "default: 0", default=0)
    return parser


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    prepare_process()
    if arguments[:1] == ["run"]:
        from snakemat.commands import run

        return run.main(arguments[1:])
    options = _parser().parse_args(arguments)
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
