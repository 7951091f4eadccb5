"""Non-self-consistent DFTB band gaps, by helical symmetry.

With each atom's p orbitals along its own radial, tangential and axial directions, a tube has the
symmetry of graphene's two-atom cell. So there is an 8 × 8 eigenproblem at each wave vector of the
sheet that fits the circumference.
"""

import math

import numpy as np

from snakemat.nanotube.geometry import BOND_NM
from snakemat.nanotube.slater_koster import SlaterKoster

_LATTICE = 10 * BOND_NM * np.array([[math.sqrt(3), 0], [math.sqrt(3) / 2, 1.5]])
_REACH = 8  # cells to search in each direction; bonds may cut across a thin tube
_SCAN_STEP = 1 / 16  # of a reciprocal lattice vector
# How many of the best points survive each threefold refinement of the scan.
_SURVIVORS = (16, 8, 4, *[2] * 11)


class Bands:
    def __init__(self, n: int, m: int, integrals: SlaterKoster) -> None:
        chiral = np.array([n, m]) @ _LATTICE
        circumference = np.linalg.norm(chiral)
        radius, around = circumference / (2 * np.pi), chiral / circumference
        steps = np.arange(-_REACH, _REACH + 1)
        cells = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)

        terms = np.zeros((len(cells), 2, 2, 4, 2, 4))  # cell, H or S, atom, orbital, atom, orbital
        for first, second in np.ndindex(2, 2):
            flat = (cells + (second - first) / 3) @ _LATTICE
            angle, height = flat @ around / radius, flat @ [-around[1], around[0]]
            cos, sin = np.cos(angle), np.sin(angle)
            bonds = np.column_stack([radius * (cos - 1), radius * sin, height])
            length = np.linalg.norm(bonds, axis=1)
            once = np.abs(angle - 1e-9) < np.pi  # a whole turn further lies the same atom
            near = once & (length > 1e-6) & (length < integrals.cutoff)
            frames = np.tile(np.eye(4), (len(cells), 1, 1, 1))
            frames[:, 0, 1:3, 1:3] = np.array([[cos, sin], [-sin, cos]]).T
            terms[near, :, first, :, second] = integrals.blocks(bonds[near]) @ frames[near]
        matrices = terms.reshape(-1, 2, 8, 8)
        matrices[~cells.any(axis=1)] += [np.diag(np.tile(integrals.levels, 2)), np.eye(8)]
        used = matrices.any(axis=(1, 2, 3))
        self.cells, self.terms = cells[used], matrices[used].reshape(-1, 128).astype(complex)

    def edges(self, k: np.ndarray) -> np.ndarray:
        """The highest full and lowest empty level at each wave vector, in reciprocal units."""
        sums = (np.exp(2j * np.pi * (k @ self.cells.T)) @ self.terms).reshape(-1, 2, 8, 8)
        whiten = np.linalg.inv(np.linalg.cholesky(sums[:, 1]))
        return np.linalg.eigvalsh(whiten @ sums[:, 0] @ whiten.conj().mT)[:, 3:5]


def allowed_wave_vectors(n: int, m: int, step: float) -> tuple[np.ndarray, np.ndarray]:
    """Points about `step` apart on every line n·k₁ + m·k₂ = integer, and the stride between them.

    k and −k have the same levels, and −k lies on the first half of another line, or of its own.
    """
    lines = math.gcd(n, m)
    n, m = n // lines, m // lines
    count = math.ceil(math.hypot(n, m) / 2 / step)
    stride = np.array([-m, n]) / (2 * count)
    q = pow(m, -1, n)
    starts = np.arange(lines)[:, None] / lines * [(1 - m * q) // n, q]
    return (starts[:, None] + np.arange(count + 1)[:, None] * stride).reshape(-1, 2), stride


def band_gap(n: int, m: int, integrals: SlaterKoster) -> float:
    """In eV, to the nearest 0.00001. It is zero where the bands overlap."""
    bands = Bands(n, m, integrals)
    points, stride = allowed_wave_vectors(n, m, _SCAN_STEP)
    # Follow both edges at once. With the valence band negated, both are minima.
    signs = np.array([-1, 1])
    levels, k = (bands.edges(points) * signs).T, np.stack([points, points])
    for survivors in _SURVIVORS:
        best = np.argsort(levels, axis=1)[:, :survivors]
        levels, k = np.take_along_axis(levels, best, 1), np.take_along_axis(k, best[..., None], 1)
        stride = stride / 3
        beside = np.concatenate([k - stride, k + stride], axis=1)
        found = (bands.edges(beside.reshape(-1, 2)) * signs).reshape(2, -1, 2)[[0, 1], :, [0, 1]]
        levels, k = np.concatenate([levels, found], axis=1), np.concatenate([k, beside], axis=1)
    return round(max(0.0, float(levels.min(axis=1).sum())), 5)
