"""What a user may ask of `fit`, from the command line or from Python."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from snakemat.composition.networks import ARCHITECTURES, SET_NETWORK, SET_NETWORK_BLOCKS
from snakemat.errors import SnakematError

MOST_USEFUL_THREADS = 8
CHOICES = {
    "model": (SET_NETWORK, *ARCHITECTURES),
    "features": ("fractions", "magpie"),
    "recipe": ("paper", "fast"),
    "engine": ("torch", "tensorflow"),
    "device": ("auto", "cpu", "cuda"),
}
_RANGES = {
    "epochs": range(1, 2**31),
    "members": range(1, 1001),
    "threads": range(1, 1025),
    "seed": range(2**31),
    "freeze": range(SET_NETWORK_BLOCKS + 1),
}


def check(**given: object) -> None:
    """Refuse a value that an option cannot take. None stands for its default."""
    for name, value in given.items():
        if value is None:
            continue
        if name in CHOICES and value not in CHOICES[name]:
            raise SnakematError(f"--{name} is one of {', '.join(CHOICES[name])}, not {value!r}.")
        if (allowed := _RANGES.get(name)) and (type(value) is not int or value not in allowed):
            raise SnakematError(
                f"--{name} is a whole number from {allowed[0]} to {allowed[-1]:,}, not {value!r}."
            )


def usable_cores() -> int:
    import joblib  # it knows the limits of a container or a cluster job

    return min(joblib.cpu_count(only_physical_cores=True), MOST_USEFUL_THREADS)


def _refuse(reason: str, unsupported: Mapping[str, object]) -> None:
    for option in (option for option, given in unsupported.items() if given):
        raise SnakematError(f"{option} cannot be used {reason}.")


@dataclass(frozen=True)
class FitOptions:
    target: str
    formula: str | None
    index: Sequence[str]
    extra: Sequence[str]
    model: str | None
    features: str | None
    recipe: str | None
    engine: str
    epochs: int | None
    members: int | None
    freeze: int | None
    lowest: float | None
    highest: float | None
    seed: int
    threads: int | None
    device: str

    def settled(self, has_base: bool) -> "FitOptions":
        """With the defaults that depend on other options, once none contradicts another."""
        check(**vars(self))
        bounds = {f"--{name}": getattr(self, name) for name in ("lowest", "highest")}
        bounds = {option: bound for option, bound in bounds.items() if bound is not None}
        if not all(map(math.isfinite, bounds.values())) or (
            len(bounds) == 2 and bounds["--lowest"] >= bounds["--highest"]
        ):
            raise SnakematError("--lowest and --highest must be finite, and in that order.")
        only_fast = dict.fromkeys(bounds, True)
        keras = {"--engine tensorflow": self.engine != "torch"}
        if self.index:
            names = ("formula", "extra", "model", "features", "freeze")
            given = {f"--{name}": getattr(self, name) for name in names}
            _refuse("with --index", given | only_fast | keras)
            return self
        # Our network, unless an option belongs to the paper's.
        as_published = self.recipe == "paper" or self.engine != "torch" or self.features
        model = self.model or ("ibrnet" if as_published else SET_NETWORK)
        recipe = self.recipe or ("fast" if model == SET_NETWORK else "paper")
        if model == SET_NETWORK:
            papers = {"--recipe paper": recipe == "paper", "--features": self.features}
            _refuse(f"with {model}", papers)
        else:
            _refuse(f"with {model}, only with {SET_NETWORK}", {"--from": has_base})
        _refuse(f"with the {recipe} recipe", keras if recipe == "fast" else only_fast)
        _refuse("without --from", {"--freeze": self.freeze and not has_base})
        features = "elements" if model == SET_NETWORK else self.features or "fractions"
        return replace(self, model=model, recipe=recipe, features=features)
