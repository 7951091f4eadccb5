"""Whether a compound's charges can balance, and how, as inputs to the set network.

That decides much of a gap, yet a network learns it poorly from fractions: a spare electron in a
large formula is hardly seen, and each element has several states to choose from.
"""

import math

import torch
from torch import Tensor, nn

from snakemat.composition.elements import OXIDATION_STATES
from snakemat.composition.packing import Packing

TOLERANCE = 0.035  # electrons an atom that still count as neutral, as a standard deviation
FEATURES = 16
_FREQUENCIES = 96  # whole numbers, up to where the tolerance has damped them
_ANGLES = 1024
_UNLIKELY = 1e-3  # about the error of a probability, from those two limits


class ChargeBalance(nn.Module):
    """`priors` is elements × the probability of each oxidation state."""

    def __init__(self, priors: Tensor) -> None:
        super().__init__()
        states, frequencies = torch.tensor(OXIDATION_STATES), torch.arange(_FREQUENCIES).float()
        waves = (states[:, None] * torch.arange(_ANGLES) * (2j * math.pi / _ANGLES)).exp()
        transforms = (priors + 0j) @ waves + 1e-6
        window = (-((TOLERANCE * frequencies) ** 2) / 2).exp()
        window[0] /= 2  # each of the others stands for its negative too

        def constant(tensor: Tensor) -> Tensor:
            return nn.Buffer(tensor, persistent=False)

        self.commonest = constant(states[priors.argmax(dim=1)].float())
        self.logarithms = constant(transforms.log().flatten())
        self.means = constant(((priors * states + 0j) @ waves / transforms).flatten())
        self.strides = constant(frequencies * _ANGLES / math.tau)
        self.window = constant(window / window.sum())

    def posterior(self, packing: Packing) -> tuple[Tensor, Tensor]:
        """For each token, the probability that its compound is neutral, and its state if so.

        The net charge is a sum of independent terms, so its Fourier transform is a product. That
        takes time in proportion to the elements, where trying their states would be exponential.
        """
        angles = (packing.fractions[:, None] * self.strides + 0.5).long() & (_ANGLES - 1)
        places = packing.elements[:, None] * _ANGLES + angles
        logarithms = torch.view_as_real(self.logarithms.take(places)).flatten(1)
        size, phase = packing.sum(logarithms, packing.present).unflatten(1, (-1, 2)).unbind(2)
        size, phase = size.clamp(min=-30).exp() * self.window, phase.contiguous()
        transform = torch.complex(size * phase.cos(), size * phase.sin())
        neutral = transform.real.sum(dim=1).clamp(min=0)[packing.rows]
        weighted = (transform[packing.rows] * self.means.take(places)).real.sum(dim=1)
        return neutral, weighted / (neutral + _UNLIKELY)

    def forward(self, packing: Packing) -> Tensor:
        """Tokens × FEATURES, each of about unit size."""
        neutral, state = self.posterior(packing)
        # With every element in its commonest state, and then if this one made up the difference.
        net = packing.sum(self.commonest[packing.elements, None], packing.fractions)[
            packing.rows, 0
        ]
        excess = net / packing.fractions.clamp(min=1e-3)
        near = (-excess.abs() / 6).clamp(min=-20).exp()
        angles = [excess * math.pi * multiple for multiple in (0.25, 0.5, 1, 2)]
        return torch.stack(
            [
                *((neutral + _UNLIKELY).log() / 3 + 1, neutral / (neutral + 10 * _UNLIKELY)),
                *(state.clamp(-4, 8) / 3, (state * math.pi / 2).cos()),
                *(
                    (-50 * net.abs()).clamp(min=-20).exp(),
                    (3 * net).tanh(),
                    (excess / 4).tanh(),
                    near,
                ),
                *(near * wave for angle in angles for wave in (angle.sin(), angle.cos())),
            ],
            dim=1,
        )
