"""Our own network: a token for each element present, so any elements and any number of them."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from snakemat.composition import charges, counting
from snakemat.composition.elements import OXIDATION_STATES
from snakemat.composition.networks import SET_NETWORK_BLOCKS
from snakemat.composition.packing import Packing

OCTAVES = 8
# Finer waves start fainter, which keeps predictions smooth in the fractions.
OCTAVE_FADING = 2**-0.4
CHEMISTRY_SCALE = 0.5
OUTPUT_SCALE = 0.5
SMALL_TABLE, LARGE_TABLE = 10_000, 100_000  # rows


def width_for(rows: int) -> int:
    return 96 if rows < SMALL_TABLE else 128 if rows < LARGE_TABLE else 160


def _fourier(fractions: Tensor) -> Tensor:
    """Waves in the fraction and in its logarithm, which tells traces apart."""
    scales = torch.stack([fractions, fractions.clamp(min=1e-6).log() / math.log(1e6)], dim=1)
    octaves = torch.arange(OCTAVES, device=scales.device)
    angles, strength = scales[..., None] * math.pi * 2**octaves, OCTAVE_FADING**octaves
    waves = [(strength * wave).flatten(1) for wave in (angles.sin(), angles.cos())]
    return torch.cat([scales, *waves], dim=1)


class _Block(nn.Module):
    """A gated unit on each token and its compound, whose product lets elements interact."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.compound = nn.Linear(2 * width, width, bias=False)
        self.gate = nn.Linear(width, 2 * width, bias=False)
        self.value = nn.Linear(width, 2 * width, bias=False)
        self.out = nn.Linear(2 * width, width, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, tokens: Tensor, packing: Packing) -> Tensor:
        normal = functional.layer_norm(tokens, tokens.shape[1:])
        means = [packing.sum(normal, s) for s in (packing.fractions, packing.equal_shares)]
        context = functional.embedding(packing.rows, self.compound(torch.cat(means, dim=1)))
        mixed = normal.to(context.dtype) + context
        return tokens + self.out(functional.silu(self.gate(mixed)) * self.value(mixed))


class SetNetwork(nn.Module):
    """From rows × (element fractions, extra inputs) to rows × (prediction, log of its noise)."""

    descriptors: Tensor  # elements × what is tabulated about them, their oxidation states last

    def __init__(self, descriptors: Tensor, extras: int, width: int) -> None:
        super().__init__()
        self.register_buffer("descriptors", descriptors)
        self.embedding = nn.Parameter(0.1 * torch.randn(len(descriptors), width))
        self.describe = nn.Linear(descriptors.shape[1], width)
        self.balance = charges.ChargeBalance(descriptors[:, -len(OXIDATION_STATES) :])
        self.count = counting.Counting()
        self.modulate = nn.Linear(2 + 4 * OCTAVES + charges.FEATURES + counting.FEATURES, 2 * width)
        self.condition = nn.Parameter(0.3 * torch.randn(width, extras))
        self.blocks = nn.ModuleList(_Block(width) for _ in range(SET_NETWORK_BLOCKS))
        self.hidden = nn.Linear(width, width)
        self.output = nn.Linear(width, 2)

    def matrices(self) -> list[Tensor]:
        return [weight for weight in self.blocks.parameters() if weight.requires_grad]

    def freeze(self, blocks: int) -> None:
        self.embedding.requires_grad_(False)
        for part in (self.describe, self.modulate, *list(self.blocks)[:blocks]):
            part.requires_grad_(False)

    @torch.no_grad()
    def rescale_output(self, slope: float, intercept: float) -> None:
        self.output.weight[0] *= slope
        self.output.bias[0] = self.output.bias[0] * slope + intercept / OUTPUT_SCALE

    def forward(self, x: Tensor) -> Tensor:
        fractions, extras = x.tensor_split([len(self.embedding)], dim=1)
        packing = Packing(fractions)
        with torch.autocast(x.device.type, enabled=False):  # bfloat16 has only three digits
            table = self.embedding + self.describe(self.descriptors)
            elements = functional.embedding(packing.elements, table)
            chemistry = [CHEMISTRY_SCALE * part(packing) for part in (self.balance, self.count)]
            role = torch.cat([_fourier(packing.fractions), *chemistry], dim=1)
            scale, shift = self.modulate(role).chunk(2, dim=1)
            tokens = torch.addcmul(elements + shift, elements, scale)
            if extras.shape[1]:
                tokens = tokens + functional.linear(extras[packing.rows], self.condition)
        for block in self.blocks:
            tokens = block(tokens, packing)
        with torch.autocast(x.device.type, enabled=False):
            normal = functional.layer_norm(tokens, tokens.shape[1:])
            pooled = packing.sum(normal, packing.fractions)
            return OUTPUT_SCALE * self.output(pooled + functional.silu(self.hidden(pooled)))
