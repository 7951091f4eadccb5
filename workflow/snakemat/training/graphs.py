"""CUDA graphs. A small network's step is bound by kernel launches, which a graph replays as one."""

from collections.abc import Callable, Sequence

import torch

WARM_UP_STEPS = 3


def captured(step: Callable[[], None], state: Sequence[torch.Tensor]) -> Callable[[], None]:
    """`step` as a graph on a GPU, and as it is on the CPU.

    `step` must work in place on tensors that outlive it, and never read a value back to the host.
    `state` is every tensor that it changes: warming up takes real steps, which are undone.
    """
    if not state[0].is_cuda:
        return step
    before = [tensor.detach().clone() for tensor in state]

    @torch.no_grad()
    def undo() -> None:
        for tensor, saved in zip(state, before, strict=True):
            tensor.copy_(saved)

    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(WARM_UP_STEPS):
            step()
            undo()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay
