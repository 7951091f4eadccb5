"""Copy finished results to the folder that is committed, and draw its figures again."""

import importlib
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from snakemat.errors import SnakematError
from snakemat.files import read_json, sha256, staged, write_json
from snakemat.fingerprint import PACKAGE
from snakemat.reporting.figures import save_figure

PROVENANCE = "provenance.json"


def _commit() -> str:
    command = ["git", "-C", str(PACKAGE), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or "unknown"


def publish(*, files: list[Path], source: str, destination: str, done: Path) -> None:
    """A file that has not changed keeps the commit that first made it."""
    record = Path(destination, PROVENANCE)
    known = read_json(record) if record.exists() else {}
    made = {"commit": _commit(), "date": datetime.now(UTC).date().isoformat()}
    for path in files:
        name = path.relative_to(source).as_posix()
        with staged(Path(destination, name)) as draft:
            shutil.copyfile(path, draft)
        if known.get(name, {}).get("sha256") != sha256(path):
            known[name] = made | {"sha256": sha256(path)}
    write_json(record, dict(sorted(known.items())))
    done.touch()


def redraw(*, numbers: Path, **outputs: Path) -> None:
    table = pd.read_csv(numbers, float_precision="round_trip", low_memory=False)
    stamp, drawer = table.pop("stamp")[0], table.pop("drawn_by")[0]
    module, _, name = drawer.partition(".")
    if not name.startswith("draw"):
        raise SnakematError(f"{numbers} names no drawing function.")
    draw = getattr(importlib.import_module(f"snakemat.reporting.{module}"), name)
    save_figure(draw, table, stamp, **outputs)
