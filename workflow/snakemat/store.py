"""Stored models: a folder with `model.json` and `weights.safetensors`. Nothing is pickled."""

import hashlib
import json
from contextlib import ExitStack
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


def _card_checksum(card: dict[str, Any]) -> str:
    content = {key: value for key, value in card.items() if key != "card_sha256"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


@dataclass
class Model:
    card: dict[str, Any]
    arrays: Arrays

    def write(self, card: Path, weights: Path) -> None:
        # safetensors stores an array's memory as it lies, so it must be in C order.
        arrays = {name: np.asarray(array, order="C") for name, array in self.arrays.items()}
        weights.write_bytes(safetensors.numpy.save(arrays))
        # Through JSON first, so that the checksum is of the card as it will be read.
        content = json.loads(json.dumps({"format_version": FORMAT_VERSION} | self.card))
        content["weights_sha256"] = sha256(weights)
        write_json(card, content | {"card_sha256": _card_checksum(content)})

    def save(self, folder: Path, pages: dict[str, str]) -> None:
        """Whole or not at all, with `pages` by name. Other files in an existing folder stay."""
        names = [CARD, WEIGHTS, *pages]
        with ExitStack() as stack:
            if folder.exists():
                paths = {name: stack.enter_context(staged(folder / name)) for name in names}
            else:
                draft = stack.enter_context(staged(folder))
                draft.mkdir()
                paths = {name: draft / name for name in names}
            self.write(paths[CARD], paths[WEIGHTS])
            for name, page in pages.items():
                paths[name].write_text(page, encoding="utf-8")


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
        if _card_checksum(card) != card["card_sha256"]:
            raise SnakematError(f"{folder / CARD} is damaged: it has changed since it was saved")
        if not (folder / WEIGHTS).is_file() or sha256(folder / WEIGHTS) != card["weights_sha256"]:
            raise SnakematError(
                f"{folder / WEIGHTS} is damaged: it is missing, or has another checksum"
            )
        return Model(card, safetensors.numpy.load_file(folder / WEIGHTS))
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise SnakematError(f"{folder / CARD} is damaged: {error!r}") from error
