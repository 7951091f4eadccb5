"""The empirical gaps against which extrapolation is scored. Nothing is ever trained on them."""

import numpy as np

from snakemat.nanotube.geometry import BOND_NM, chiral_angle, diameter

THINNEST_NM = 0.62  # below this the formulas fail: they give the metallic (5,0) a wide gap
_EV_PER_WAVENUMBER = 1.239841984e-4
_HOPPING_EV = 2.6


def _weisman_bachilo(n: np.ndarray, m: np.ndarray) -> np.ndarray:
    """E11 of semiconducting tubes, by Weisman and Bachilo, Nano Lett. (2003)."""
    d, twist = diameter(n, m, bond=0.144), np.abs(np.cos(3 * chiral_angle(n, m)))
    warping = np.where(
        (n - m) % 3 == 1, -771 * twist**1.374 / d**2.272, 347 * twist**0.886 / d**2.129
    )
    return (1e7 / (157.5 + 1066.9 * d) + warping) * _EV_PER_WAVENUMBER


def _curvature_gap(n: np.ndarray, m: np.ndarray) -> np.ndarray:
    """This form has not been checked against a printed source."""
    return 3 * _HOPPING_EV * BOND_NM**2 * np.cos(3 * chiral_angle(n, m)) / (4 * diameter(n, m) ** 2)


def reference_gap(n: np.ndarray, m: np.ndarray) -> np.ndarray:
    """In eV, and NaN for the thinnest tubes."""
    gap = np.select([(n - m) % 3 != 0, n != m], [_weisman_bachilo(n, m), _curvature_gap(n, m)], 0.0)
    return np.where(diameter(n, m, bond=0.144) >= THINNEST_NM, gap, np.nan)
