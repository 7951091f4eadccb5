"""The loops that anyone would write in PyTorch, as baselines and as oracles."""

import numpy as np
import torch
from torch import Tensor, nn

from snakemat.training.arrays import Arrays
from snakemat.training.stack import LEARNING_RATE, Stack


class Periodic(nn.Module):
    def __init__(self, frequency: Tensor, snake: bool) -> None:
        super().__init__()
        self.a, self.snake = nn.Parameter(frequency), snake

    def forward(self, x: Tensor) -> Tensor:
        return x + torch.sin(self.a * x) ** 2 / self.a if self.snake else torch.sin(self.a * x)


class EagerMember:
    """One member of a stack, on its own, with PyTorch's AdamW and L1 loss."""

    def __init__(self, stack: Stack, weights: Arrays, member: int, device: str = "cpu") -> None:
        own = {name: torch.tensor(array[member]) for name, array in weights.items()}
        self.network, self.device = nn.Sequential(), device
        for number, (_, activation) in enumerate(stack.layers, start=1):
            linear = nn.Linear(*own[f"{number}.kernel"].shape)
            linear.load_state_dict(
                {"weight": own[f"{number}.kernel"].T, "bias": own[f"{number}.bias"][0]}
            )
            self.network.append(linear)
            if activation == "relu":
                self.network.append(nn.ReLU())
            elif activation != "linear":
                self.network.append(Periodic(own[f"{number}.frequency"][0], activation == "snake"))
        self.optimiser = torch.optim.AdamW(self.network.to(device).parameters(), LEARNING_RATE)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, dtype=torch.float32, device=self.device)

    def train(self, x: np.ndarray, y: np.ndarray, epochs: int) -> float:
        rows, targets = self._tensor(x), self._tensor(y)
        for _ in range(epochs):
            self.optimiser.zero_grad()
            loss = nn.functional.l1_loss(self.network(rows)[:, 0], targets)
            loss.backward()
            self.optimiser.step()
        return loss.item()

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.network(self._tensor(x))[:, 0].detach().cpu().numpy()
