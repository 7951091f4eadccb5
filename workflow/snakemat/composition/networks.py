"""The five 17-layer networks of Gupta et al., J. Cheminform. 16, 17 (2024)."""

from collections.abc import Callable
from dataclasses import replace

from snakemat.training.network import LEAKY_SLOPE, Layer, Network

SET_NETWORK = "setnet"  # ours, which set_network.py describes
SET_NETWORK_BLOCKS = 4
WIDTHS = (1024,) * 4 + (512,) * 3 + (256,) * 3 + (128,) * 3 + (64,) * 2 + (32,)
ELEMNET_DROPOUT = {4: 0.2, 7: 0.1, 10: 0.3, 13: 0.2}


def _stack(slope: float, *, skip: bool = False, batch_norm: bool = False) -> list[Layer]:
    hidden = [Layer(width, source, slope, batch_norm, skip) for source, width in enumerate(WIDTHS)]
    return [*hidden, Layer(1, source=len(WIDTHS))]


def _branch(layers: list[Layer]) -> list[Layer]:
    """Make the first four layers two parallel pairs on the input, and sum them."""
    first, second, third, fourth, *rest = layers
    return [first, second, replace(third, source=0), replace(fourth, merge=2), *rest]


def elemnet() -> list[Layer]:
    return [
        replace(layer, dropout=ELEMNET_DROPOUT.get(number, 0.0))
        for number, layer in enumerate(_stack(0.0), start=1)
    ]


def irnet() -> list[Layer]:
    return _stack(0.0, skip=True, batch_norm=True)


def bnet() -> list[Layer]:
    return _branch(_stack(LEAKY_SLOPE))


def brnet() -> list[Layer]:
    return _branch(_stack(LEAKY_SLOPE, skip=True))


# iBRNet is BRNet under another schedule.
ARCHITECTURES: dict[str, Callable[[], list[Layer]]] = {
    "elemnet": elemnet,
    "irnet": irnet,
    "bnet": bnet,
    "brnet": brnet,
    "ibrnet": brnet,
}


def published_patience(model: str) -> dict[str, int]:
    return {"drop_after": 45, "stop_after": 50} if model == "ibrnet" else {"stop_after": 100}


def describe(model: str, inputs: int) -> Network:
    return Network(inputs, tuple(ARCHITECTURES[model]()))
