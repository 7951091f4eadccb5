"""What the set network is told about each element, from Magpie's and pymatgen's tables."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from snakemat.composition import magpie
from snakemat.composition.elements import OXIDATION_STATES, SYMBOLS
from snakemat.training.arrays import fit_scaler, scale

PROPERTIES = (
    *magpie.PROPERTIES,
    *("BoilingT", "Density", "FirstIonizationEnergy", "ElectronAffinity", "Polarizability"),
    *("HeatFusion", "HeatVaporization", "GSenergy_pa", "BulkModulus", "ShearModulus"),
    *("ThermalConductivity", "MiracleRadius", "AtomicVolume", "n_ws^third", "phi"),
    *("ZungerPP-r_s", "ZungerPP-r_p", "ZungerPP-r_d"),
    *("IsMetal", "IsMetalloid", "IsNonmetal", "IsDBlock", "IsFBlock"),
)
FARTHEST = 4  # standard deviations


def oxidation_priors() -> np.ndarray:
    """Elements × how often each state occurs in the ICSD. An element not seen there is neutral."""
    from pymatgen.analysis.bond_valence import PRIOR_PROB

    counts = np.zeros((len(SYMBOLS), len(OXIDATION_STATES)), np.float32)
    for species, count in PRIOR_PROB.items():
        counts[species.Z - 1, OXIDATION_STATES.index(int(species.oxi_state or 0))] = count
    counts[:, OXIDATION_STATES.index(0)] += ~counts.any(axis=1)
    return counts / counts.sum(axis=1, keepdims=True)


@cache
def element_descriptors() -> np.ndarray:
    """Elements × (each property, its rank, the group and period, and the oxidation states)."""
    from matminer.utils.data import MagpieData
    from pymatgen.core import Element

    data, elements = MagpieData(impute_nan=True), [*map(Element, SYMBOLS)]
    columns = {name: np.array(data.get_elemental_properties(elements, name)) for name in PROPERTIES}
    values = np.column_stack([*columns.values()])
    values = np.hstack([values, rankdata(values, axis=0)])
    places = [columns[name][:, None] == np.unique(columns[name]) for name in ("Column", "Row")]
    standard = scale(values, fit_scaler(values)).clip(-FARTHEST, FARTHEST)
    return np.hstack([standard, *places, oxidation_priors()])


def write(*, descriptors: Path) -> None:
    np.save(descriptors, element_descriptors())
