"""The `fast` recipe's loss."""

from torch import Tensor

# How far a row's predicted noise discounts its error: 0 is the plain MAE, 1 Laplace's likelihood.
NOISE_DISCOUNT = 1 / 3
LEAST_NOISE = 0.02  # in scaled targets, so that rows which fit exactly do not drown the rest
MOST_SURPRISE = 4  # error over noise, beyond which a row pulls no harder on its noise


def loss_and_errors(outputs: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """A second column of outputs is the logarithm of each row's noise.

    It keeps wild targets from bending the fit: the β-NLL of Seitzer et al., ICLR (2022).
    """
    errors = (outputs[:, 0] - y).abs()
    if outputs.shape[1] == 1:
        return errors.mean(), errors.detach()
    log_noise = outputs[:, 1]
    noise = log_noise.detach().exp()
    surprise = ((errors.detach() + LEAST_NOISE) / noise).clamp(max=MOST_SURPRISE)
    # Not the likelihood's value, but its gradients up to that cap.
    loss = (errors + noise * (1 - surprise) * log_noise) / noise**NOISE_DISCOUNT
    return loss.mean(), errors.detach()
