"""Numbers as people type them."""

import re
from collections.abc import Callable

import numpy as np

from snakemat.errors import SnakematError

_POINT = re.compile(r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SWAP = str.maketrans(".,", ",.")
_SAME_MEANING = str.maketrans("−–－．，", "---.,")
_SPACED_GROUPS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")


def _with_point(text: str) -> float:
    return float(text.replace(",", "")) if _POINT.fullmatch(text) else np.nan


def read_numbers(cells: list[str], place: Callable[[int], str]) -> np.ndarray:
    """A column's values, with NaN where a cell is no number.

    A cell such as 1,234 is read as the column's other cells show that it should be.
    """
    texts = [_SPACED_GROUPS.sub("", cell.strip().translate(_SAME_MEANING)) for cell in cells]
    point = np.array([_with_point(text) for text in texts])
    if not any("," in text for text in texts):
        return point
    comma = np.array([_with_point(text.translate(_SWAP)) for text in texts])
    needs_point, needs_comma = (
        np.isnan(comma) & ~np.isnan(point),
        np.isnan(point) & ~np.isnan(comma),
    )
    either = ~np.isnan(point) & ~np.isnan(comma) & (point != comma)
    if needs_point.any() != needs_comma.any():
        return comma if needs_comma.any() else point
    if not any("," in texts[row] for row in np.flatnonzero(either | needs_comma)):
        return point  # the only commas are in cells that are no numbers
    for row in np.flatnonzero(either).tolist():
        raise SnakematError(
            f"{place(row)}: {cells[row].strip()} may be {point[row]:g} or {comma[row]:g}. "
            "Write the column with decimal points and without thousands separators."
        )
    return np.where(needs_comma, comma, point)
