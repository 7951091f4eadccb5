"""Stored models: a folder with `model.json` and `weights.safetensors`. Nothing is pickled."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.numpy

from snakemat.errors import SnakematError
from snakemat.files import read_json, sha256, staged, write_json
from snakemat.training.arrays import Arrays, nest, unnest

FORMAT_VERSION = 1
CARD = "model.json"
WEIGHTS = "weights.safetensors"


@dataclass
class Model:
    card: dict[str, Any]
    members: list[Arrays]

    def write(self, card: Path, weights: Path) -> None:
        arrays: Arrays = {}
        for number, member in enumerate(self.members):
            arrays |= nest(f"member{number}", member)
        weights.write_bytes(safetensors.numpy.save(arrays))
        facts = {"members": len(self.members), "weights_sha256": sha256(weights)}
        write_json(card, {"format_version": FORMAT_VERSION, **self.card, **facts})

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
        arrays = safetensors.numpy.load_file(folder / WEIGHTS)
        return Model(card, [unnest(f"member{number}", arrays) for number in range(card["members"])])
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise SnakematError(f"{folder / CARD} is damaged: {error!r}") from error
