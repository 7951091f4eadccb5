"""SOAP (Vyas et al., arXiv:2409.11321): Adam in the eigenbasis of each matrix's gradients."""

import torch
from torch import Tensor

BETA = 0.95
BASIS_MEMORY = 0.98
REFRESH_EVERY = 10
EPSILON = 1e-12


class Soap:
    """The optimiser of one matrix per member, given as members × rows × columns."""

    def __init__(self, like: Tensor) -> None:
        self.steps = 0
        self.first, self.second = torch.zeros_like(like), torch.zeros_like(like)
        self.spreads = [like.new_zeros(len(like), size, size) for size in like.shape[1:]]
        self.bases: list[Tensor] = []

    def _refresh(self) -> None:
        for side, (spread, basis) in enumerate(zip(self.spreads, self.bases, strict=True)):
            # One power iteration, with the second moments following any change of order.
            moved = spread @ basis
            order = (basis * moved).sum(dim=1).argsort(dim=1, descending=True, stable=True)
            self.second = self.second.take_along_dim(order.unsqueeze(2 - side), dim=1 + side)
            self.bases[side] = torch.linalg.qr(moved.take_along_dim(order[:, None], dim=2)).Q

    def direction(self, gradient: Tensor) -> Tensor:
        """What to subtract from the matrix, per unit of learning rate."""
        for spread, side in zip(self.spreads, (gradient, gradient.mT), strict=True):
            spread.baddbmm_(side, side.mT, beta=BASIS_MEMORY)
        if not self.bases:
            self.bases = [torch.linalg.eigh(s.double())[1].flip(-1).float() for s in self.spreads]
            return torch.zeros_like(gradient)
        self.steps += 1
        if self.steps % REFRESH_EVERY == 0:
            self._refresh()
        left, right = self.bases
        self.first.lerp_(gradient, 1 - BETA)
        self.second.lerp_((left.mT @ gradient @ right).square_(), 1 - BETA)
        turned = (left.mT @ self.first @ right).div_(self.second.sqrt().add_(EPSILON))
        return (left @ turned @ right.mT).div_((1 - BETA**self.steps) ** 0.5)
