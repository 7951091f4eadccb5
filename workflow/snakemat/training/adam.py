"""Adam as Keras defines it: w -= step_size · m / (√v + ε), with no bias correction of ε."""

import numpy as np

BETA_1 = 0.9
BETA_2 = 0.999
EPSILON = 1e-7


def step_sizes(learning_rate: float, steps_taken: int, count: int) -> np.ndarray:
    """The bias-corrected rates of the next `count` steps."""
    step = np.arange(steps_taken + 1, steps_taken + count + 1)
    return (learning_rate * np.sqrt(1 - BETA_2**step) / (1 - BETA_1**step)).astype(np.float32)


def epsilons(epsilon: float, steps_taken: int, count: int) -> np.ndarray:
    """What ε must be in each of the next steps to give PyTorch's Adam, which corrects √v first."""
    step = np.arange(steps_taken + 1, steps_taken + count + 1)
    return (epsilon * np.sqrt(1 - BETA_2**step)).astype(np.float32)
