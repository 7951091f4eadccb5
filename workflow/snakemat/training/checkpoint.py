"""Checkpoints, from which a killed job carries on as if it had never stopped."""

import hashlib
import json
import logging
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from snakemat.files import staged
from snakemat.progress import Timer
from snakemat.training.arrays import Arrays

log = logging.getLogger(__name__)


def save_state(path: Path, arrays: Arrays, notes: Any) -> None:
    with staged(path) as draft:
        safetensors.numpy.save_file(arrays, draft, metadata={"notes": json.dumps(notes)})


class Checkpoint:
    """One job's saved state, named by a hash of all that determines it."""

    def __init__(self, folder: Path, seconds: float, settings: Any, *data: np.ndarray) -> None:
        key = hashlib.sha256(json.dumps(settings, sort_keys=True).encode())
        for array in data:
            key.update(np.ascontiguousarray(array).data)
        self.path = folder / f"{key.hexdigest()[:24]}.safetensors"
        self.due = Timer(seconds).due

    def load(self) -> tuple[Arrays, Any] | None:
        """The saved arrays and notes, if there are any. What another run left is removed."""
        for other in self.path.parent.glob("*.safetensors"):
            if other != self.path:
                log.info("Discarding %s, which this run cannot use", other)
                other.unlink()
        if not self.path.exists():
            return None
        try:
            with safetensors.safe_open(self.path, "np") as file:
                notes = json.loads(file.metadata()["notes"])
        except safetensors.SafetensorError as error:
            log.warning("Starting afresh, because %s is damaged: %s", self.path, error)
            return None
        log.info("Resuming from %s", self.path)
        return safetensors.numpy.load_file(self.path), notes

    def save(self, arrays: Arrays, notes: Any) -> None:
        save_state(self.path, arrays, notes)

    def remove(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)
