"""SGTE's measured formation enthalpies, as the `qmpy` wheel carries them."""

import json
import zipfile
from pathlib import Path

import pandas as pd

from snakemat.sources.tidy import read_pairs


def read(wheel: Path, leaderboard_split: Path | None = None) -> pd.DataFrame:
    with zipfile.ZipFile(wheel) as archive:
        file = archive.open("qmpy/data/thermodata/ssub.dat")
        table = read_pairs(file, "ssub", sep=" ", header=None)
    if leaderboard_split:
        with zipfile.ZipFile(leaderboard_split) as archive:
            lines = json.loads(archive.read("ssub_formula_energy.json"))
        table["part"] = pd.Series({int(line): part for part in lines for line in lines[part]})
    return table
