"""Counts of atoms and electrons, as inputs to the set network.

They are ratios and parities of the fractions, which a network learns poorly by itself.
"""

import math

import torch
from torch import Tensor, nn

from snakemat.composition.elements import VALENCES
from snakemat.composition.packing import Packing

MOST_ATOMS = 64  # in a formula unit
TOLERANCE = 0.03  # how far from whole numbers its counts may be
FEATURES = 16


class Counting(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.valences = nn.Buffer(torch.tensor(VALENCES).float(), persistent=False)
        self.sizes = nn.Buffer(torch.arange(1.0, MOST_ATOMS + 1), persistent=False)
        self.rates = nn.Buffer(math.pi / 2 ** torch.arange(5.0), persistent=False)

    def formula_unit(self, packing: Packing) -> tuple[Tensor, Tensor]:
        """For each compound and size, how far that is its smallest unit, and the parity there.

        Matches fade, so that a trace of a dopant leaves the host's unit. An alloy may have none.
        """
        counts = packing.fractions[:, None] * self.sizes
        whole = counts.round()
        misfit = packing.sum((counts - whole) ** 2, packing.present) / TOLERANCE**2
        match = (1 - misfit / 3).clamp(min=0) ** 3
        none_smaller = nn.functional.pad((1 - match).cumprod(dim=1)[:, :-1], (1, 0), value=1)
        electrons = packing.sum(whole, packing.present * (packing.elements + 1))
        return match * none_smaller, 1 - 2 * (electrons.int() & 1)

    def forward(self, packing: Packing) -> Tensor:
        """Tokens × FEATURES, each of about unit size."""
        unit, parity = self.formula_unit(packing)
        size = torch.stack([(unit * parity).sum(dim=1), unit @ (self.sizes.log() / 2 - 1)], dim=1)
        found, atoms = unit.sum(dim=1)[packing.rows], (unit @ self.sizes)[packing.rows]
        own = (atoms * packing.fractions / found.clamp(min=1e-6)).clamp(min=1)
        count = found[:, None] * torch.stack([own.log() / 2, 1 / own], dim=1)

        # Valence electrons to each atom of this element: 8 for an octet, 18 in a half-Heusler.
        valence = packing.sum(self.valences[packing.elements, None], packing.fractions)[
            packing.rows
        ]
        share = valence / packing.fractions[:, None].clamp(min=1e-3)
        near, angles = (-share / 60).clamp(min=-20).exp(), share * self.rates
        waves = [near * angles.sin(), near * angles.cos(), near, valence / 4 - 1]
        return torch.cat([2 * size[packing.rows], 2 * count, *waves], dim=1)
