"""Our own network: a token for each element present, so any elements and any number of them."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

DEPTH = 4
OCTAVES = 8
# Token counts are rounded up to this, as each new shape costs the CPU library a compilation.
_TOKEN_BLOCK = 64


def width_for(rows: int) -> int:
    return 96 if rows < 10_000 else 128 if rows < 30_000 else 160


def _fourier(fractions: Tensor) -> Tensor:
    """Waves in the fraction and in its logarithm, which tells traces apart."""
    scales = torch.stack([fractions, fractions.clamp(min=1e-6).log() / math.log(1e6)], dim=1)
    angles = (
        scales[..., None] * math.pi * 2 ** torch.arange(OCTAVES, device=scales.device)
    ).flatten(1)
    return torch.cat([scales, angles.sin(), angles.cos()], dim=1)


class _Packing:
    """The tokens of a batch, one compound after another."""

    def __init__(self, x: Tensor) -> None:
        rows, elements = x.nonzero(as_tuple=True)
        padding = (0, -len(rows) % _TOKEN_BLOCK)  # these have no weight in any mean
        self.rows, self.elements, self.fractions = (
            functional.pad(column, padding) for column in (rows, elements, x[rows, elements])
        )
        counts = x.count_nonzero(dim=1)
        self.equal_shares = (self.fractions > 0) / counts[self.rows]
        self._starts = counts.cumsum(0) - counts
        self._positions = torch.arange(len(self.rows), device=x.device)

    def mean(self, tokens: Tensor, shares: Tensor) -> Tensor:
        return functional.embedding_bag(
            self._positions, tokens, self._starts, mode="sum", per_sample_weights=shares
        )


class _Block(nn.Module):
    """A gated unit on each token and its compound, whose product lets elements interact."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.compound = nn.Linear(2 * width, width, bias=False)
        self.token = nn.Linear(width, 4 * width)
        self.out = nn.Linear(2 * width, width, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, tokens: Tensor, packing: _Packing) -> Tensor:
        normal = functional.layer_norm(tokens, tokens.shape[1:])
        means = [packing.mean(normal, s) for s in (packing.fractions, packing.equal_shares)]
        context = functional.embedding(packing.rows, self.compound(torch.cat(means, dim=1)))
        gate, value = self.token(normal + context).chunk(2, dim=1)
        return tokens + self.out(functional.silu(gate) * value)


class SetNetwork(nn.Module):
    """Takes rows × element fractions. `properties` is elements × tabulated properties."""

    properties: Tensor

    def __init__(self, properties: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("properties", properties)
        self.embedding = nn.Parameter(0.1 * torch.randn(len(properties), width))
        self.describe = nn.Linear(properties.shape[1], width)
        self.modulate = nn.Linear(2 + 4 * OCTAVES, 2 * width)
        self.blocks = nn.ModuleList(_Block(width) for _ in range(DEPTH))
        self.hidden = nn.Linear(width, width)
        self.output = nn.Linear(width, 1)

    def matrices(self) -> list[Tensor]:
        return [weight for weight in self.blocks.parameters() if weight.ndim == 2]

    def forward(self, x: Tensor) -> Tensor:
        packing = _Packing(x)
        with torch.autocast(x.device.type, enabled=False):  # bfloat16 has only three digits
            elements = self.embedding + self.describe(self.properties)
            scale, shift = self.modulate(_fourier(packing.fractions)).chunk(2, dim=1)
        tokens = functional.embedding(packing.elements, elements) * (1 + scale) + shift
        for block in self.blocks:
            tokens = block(tokens, packing)
        with torch.autocast(x.device.type, enabled=False):
            pooled = packing.mean(tokens, packing.fractions)
            return self.output(pooled + functional.silu(self.hidden(pooled)))[:, 0]
