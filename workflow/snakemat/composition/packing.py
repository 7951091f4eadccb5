"""The set network's tokens: one for each element present, with nothing for those absent."""

import torch
from torch import Tensor
from torch.nn import functional

# Token counts are rounded up to this, as each new shape costs the CPU library a compilation.
_TOKEN_BLOCK = 32


class Packing:
    """The tokens of a batch, one compound after another."""

    def __init__(self, x: Tensor) -> None:
        rows, elements = x.nonzero(as_tuple=True)
        padding = (0, -len(rows) % _TOKEN_BLOCK)  # these have no weight in any sum
        self.rows, self.elements, self.fractions = (
            functional.pad(column, padding) for column in (rows, elements, x[rows, elements])
        )
        counts = x.count_nonzero(dim=1)
        self.present = (self.fractions > 0).float()
        self.equal_shares = self.present / counts[self.rows]
        self._starts = counts.cumsum(0) - counts
        self._positions = torch.arange(len(self.rows), device=x.device)

    def sum(self, tokens: Tensor, weights: Tensor) -> Tensor:
        """Over each compound's tokens."""
        return functional.embedding_bag(
            self._positions, tokens, self._starts, mode="sum", per_sample_weights=weights
        )
