"""The page that `fit` leaves beside a model."""

import io

import numpy as np
from matplotlib.figure import Figure

from snakemat import held_out
from snakemat.reporting import figures
from snakemat.reporting.metrics import errors
from snakemat.reporting.page import embedded, render
from snakemat.store import Model

MOST_LISTED = 200
_SETTINGS = ("model", "architecture", "features", "recipe", "members", "steps", "seed", "hardware")


def _parity(target: np.ndarray, prediction: np.ndarray, name: str) -> Figure:
    figure, ((parity, shares),) = figures.panels(1, 2, 3.3)
    parity.axline((np.median(target),) * 2, slope=1, color="0.5", linewidth=0.6)
    look = {"s": 10 if len(target) < 2000 else 2, "alpha": 0.6, "linewidth": 0}
    parity.scatter(target, prediction, color=figures.BLUE, **look)
    parity.set(xlabel=name[:60], ylabel="Held-out prediction")
    shares.ecdf(errors(target, prediction), color=figures.BLUE)
    shares.set(xlabel="Absolute error", ylabel="Share of held-out rows", yticks=[0, 0.5, 0.9, 1])
    shares.grid(axis="y", color="0.9")
    return figure


def model_report(model: Model) -> str:
    card, picture = model.card, io.BytesIO()
    with figures.look():
        rows = model.arrays["held_out/target"], model.arrays["held_out/prediction"]
        _parity(*rows, card["target"]).savefig(picture, format="png", dpi=160)
    inputs = card.get("index") or [card["formula"], *(own["name"] for own in card["extras"])]
    settings = {"inputs": ", ".join(inputs)} | {key: card[key] for key in _SETTINGS if key in card}
    if np.isfinite(model.arrays.get("bounds", np.inf)).any():
        settings["predictions lie within"] = "{:g} and {:g}".format(*model.arrays["bounds"])
    return render(
        "model.html",
        title=f"A model of {card['target']}",
        summary=held_out.summary(card),
        parity=embedded(picture.getvalue()),
        card=card,
        settings=settings,
        most_listed=MOST_LISTED,
    )
