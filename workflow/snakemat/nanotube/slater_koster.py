"""The s and p integrals of a homonuclear Slater-Koster file, in eV and ångströms."""

import numpy as np
from scipy import constants
from scipy.interpolate import BPoly, make_interp_spline

HARTREE = constants.value("Hartree energy in eV")
BOHR = constants.value("Bohr radius") * 1e10

# Of a table row's ten integrals: ssσ, spσ, ppσ and ppπ. Ten overlaps follow in the same order.
_COLUMNS = [9, 8, 5, 6]


def _numbers(line: str) -> list[float]:
    """Fortran's list format, where 3*0.5 is three values."""
    values = []
    for word in line.replace(",", " ").split():
        count, _, value = word.rpartition("*")
        values += [float(value)] * int(count or 1)
    return values


class SlaterKoster:
    def __init__(self, text: str) -> None:
        lines = text.splitlines()
        spacing, points = _numbers(lines[0])[:2]
        _, p_level, s_level = _numbers(lines[1])[:3]
        self.levels = HARTREE * np.array([s_level, p_level, p_level, p_level])

        # Like DFTB+, leave out the last point, and fade to zero over one more bohr.
        rows = np.array([_numbers(line) for line in lines[3 : 2 + int(points)]])
        table = np.stack([HARTREE * rows[:, _COLUMNS], rows[:, 10:][:, _COLUMNS]], axis=1)
        distances = BOHR * spacing * np.arange(1, len(rows) + 1)
        self._end, self.cutoff = distances[-1], distances[-1] + BOHR
        self._table = make_interp_spline(distances, table, k=5)
        edge = np.array([self._table(self._end, order) for order in range(3)])
        self._tail = BPoly.from_derivatives([self._end, self.cutoff], [edge, np.zeros_like(edge)])

    def blocks(self, bonds: np.ndarray) -> np.ndarray:
        """Bonds × (Hamiltonian, overlap) × 4 × 4, between two atoms' s, x, y and z orbitals."""
        length = np.linalg.norm(bonds, axis=1)
        within = (length <= self._end)[:, None, None]
        ss, sp, sigma, pi = np.moveaxis(
            np.where(within, self._table(length), self._tail(length)), -1, 0
        )
        unit = (bonds / length[:, None])[:, None]
        along = unit[..., :, None] * unit[..., None, :]
        blocks = np.empty((len(bonds), 2, 4, 4))
        blocks[..., 0, 0] = ss
        blocks[..., 0, 1:] = sp[..., None] * unit
        blocks[..., 1:, 0] = -blocks[..., 0, 1:]
        blocks[..., 1:, 1:] = sigma[..., None, None] * along + pi[..., None, None] * (
            np.eye(3) - along
        )
        return blocks
