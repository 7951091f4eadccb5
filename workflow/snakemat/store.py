"""Stored models: a folder with `model.json` and `weights.safetensors`. Nothing is pickled."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from snakemat.errors import SnakematError
from snakemat.files import read_json, sha256, staged, write_json
from snakemat.training.arrays import Arrays

FORMAT_VERSION = 1
CARD = "model.json"
WEIGHTS = "weights.safetensors"


@dataclass
class Model:
    card: dict[str, Any]
    arrays: Arrays

    def write(self, card: Path, weights: Path) -> None:
        # safetensors stores an array's memory as it lies, so it must be in C order.
        arrays = {name: np.asarray(array, order="C") for name, array in self.arrays.items()}
        weights.write_bytes(safetensors.numpy.save(arrays))
        checksum = {"weights_sha256": sha256(weights)}
        write_json(card, {"format_version": FORMAT_VERSION} | self.card | checksum)

    def save(self, folder: Path) -> None:
        """Whole or not at all. Other files in an existing folder stay."""
        if folder.exists():
            with staged(folder / CARD) as card, staged(folder / WEIGHTS) as weights:
                self.write(card, weights)
        else:
            with staged(folder) as draft:
                draft.mkdir()
                self.write(draft / CARD, draft / WEIGHTS)


def load_model(folder: Path) -> Model:
    if not (folder / CARD).is_file():
        raise SnakematError(f"{folder} is not a model: it has no {CARD}")
    try:
        card = read_json(folder / CARD)
        if card["format_version"] > FORMAT_VERSION:
            raise SnakematError(
                f"{folder} is in format {card['format_version']}, and this snakemat reads up to "
                f"{FORMAT_VERSION}. Upgrade snakemat."
            )
        if sha256(folder / WEIGHTS) != card["weights_sha256"]:
            raise SnakematError(
                f"{folder / WEIGHTS} is damaged: its checksum is not the recorded one"
            )
        return Model(card, safetensors.numpy.load_file(folder / WEIGHTS))
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise SnakematError(f"{folder / CARD} is damaged: {error!r}") from error
