"""The 145 attributes of Ward et al. (2016), as matminer defines them, for many rows at once."""

import warnings
from functools import cache
from typing import NamedTuple

import numpy as np

from snakemat.composition.elements import SYMBOLS
from snakemat.composition.formulas import Compositions

NORMS = (2, 3, 5, 7, 10)
ORBITALS = "spdf"
STATISTICS = ("minimum", "maximum", "range", "mean", "avg_dev", "mode")
PROPERTIES = (
    *("Number", "MendeleevNumber", "AtomicWeight", "MeltingT", "Column", "Row"),
    *("CovalentRadius", "Electronegativity"),
    *(f"N{orbital}{kind}" for kind in ("Valence", "Unfilled") for orbital in (*ORBITALS, "")),
    *("GSvolume_pa", "GSbandgap", "GSmagmom", "SpaceGroupNumber"),
)
NAMES = [
    *(f"{p}-norm" for p in (0, *NORMS)),
    *(f"MagpieData {statistic} {name}" for name in PROPERTIES for statistic in STATISTICS),
    *(f"frac {orbital} valence electrons" for orbital in ORBITALS),
    *("compound possible", "max ionic char", "avg ionic char"),
]
# Whether charges can balance is a search over every choice of oxidation states.
MAX_CHARGE_CHOICES = 2**20
_VALUES_AT_ONCE = 2**17  # keeps the working arrays in cache


class _ElementData(NamedTuple):
    properties: np.ndarray  # elements × PROPERTIES
    electronegativity: np.ndarray
    charges: np.ndarray  # elements × common oxidation states, padded
    charge_counts: np.ndarray


@cache
def element_data() -> _ElementData:
    from matminer.utils.data import MagpieData, PymatgenData
    from pymatgen.core import Element

    magpie, pymatgen = MagpieData(impute_nan=True), PymatgenData(impute_nan=True)
    elements = [Element(symbol) for symbol in SYMBOLS]
    states = [pymatgen.get_oxidation_states(element) for element in elements]
    with warnings.catch_warnings(action="ignore"):  # about the missing values that it fills in
        electronegativity = pymatgen.get_elemental_properties(elements, "X")
    widest = max(map(len, states))
    return _ElementData(
        np.array([magpie.get_elemental_properties(elements, name) for name in PROPERTIES]).T.copy(),
        np.array(electronegativity),
        np.array([[*charges] + [0] * (widest - len(charges)) for charges in states], float),
        np.array([len(charges) for charges in states]),
    )


def charge_choices(compositions: Compositions) -> np.ndarray:
    counts = np.maximum(element_data().charge_counts[compositions.elements], 1)
    return np.exp2(np.bincount(compositions.rows, np.log2(counts), len(compositions))).round()


def _can_balance(elements: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """Whether one oxidation state per element gives no net charge. Arrays are elements × rows."""
    data = element_data()
    rows, totals = np.arange(elements.shape[1]), np.zeros(elements.shape[1])
    for element, amount in zip(elements, amounts, strict=True):
        counts = data.charge_counts[element[rows]]
        choice = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        rows, totals = np.repeat(rows, counts), np.repeat(totals, counts)
        totals += data.charges[element[rows], choice] * amount[rows]
    return np.bincount(rows[np.isclose(totals, 0)], minlength=elements.shape[1]) > 0


def _attributes(elements: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """The attributes of rows with equally many elements. Arrays are elements × rows."""
    size, count = elements.shape
    fractions = amounts / amounts.sum(axis=0)
    norms = [np.full(count, size), *((fractions**p).sum(axis=0) ** (1 / p) for p in NORMS)]

    values, weights = element_data().properties[elements], fractions[..., None]
    lowest, highest = values.min(axis=0), values.max(axis=0)
    # Measured from the lowest, so that equal values have exactly no deviation.
    mean = lowest + ((values - lowest) * weights).sum(axis=0)
    deviation = (np.abs(values - mean) * weights).sum(axis=0)
    commonest = np.isclose(amounts, amounts.max(axis=0))[..., None]
    mode = np.where(commonest, values, np.inf).min(axis=0)
    statistics = np.stack([lowest, highest, highest - lowest, mean, deviation, mode], axis=-1)

    orbitals = [PROPERTIES.index(f"N{orbital}Valence") for orbital in ORBITALS]
    valence = mean[:, orbitals] / mean[:, [PROPERTIES.index("NValence")]]

    first, second = np.triu_indices(size, 1)
    pull = element_data().electronegativity[elements]
    ionic = 1 - np.exp(-0.25 * (pull[first] - pull[second]) ** 2)
    ions = [
        _can_balance(elements, amounts) | (size == 1),
        ionic.max(axis=0, initial=0),
        (ionic * fractions[first] * fractions[second]).sum(axis=0),
    ]
    return np.column_stack([*norms, statistics.reshape(count, -1), valence, *ions])


def attributes(compositions: Compositions, usable: np.ndarray) -> np.ndarray:
    result = np.full((len(compositions), len(NAMES)), np.nan)
    sizes, choices = compositions.sizes, charge_choices(compositions)
    for size in np.unique(sizes[usable]):
        rows = np.flatnonzero(usable & (sizes == size))
        work = np.cumsum(np.maximum(choices[rows], size * len(PROPERTIES))) // _VALUES_AT_ONCE
        for batch in np.split(rows, np.flatnonzero(np.diff(work)) + 1):
            entries = compositions.offsets[batch] + np.arange(size)[:, None]
            result[batch] = _attributes(
                compositions.elements[entries], compositions.amounts[entries]
            )
    return result
