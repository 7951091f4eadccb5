"""Where a job runs."""

import platform
import re
from dataclasses import dataclass
from pathlib import Path

from snakemat import gpus
from snakemat.errors import SnakematError


@dataclass(frozen=True)
class Runtime:
    engine: str = "torch"
    device: str = "cpu"
    threads: int = 1

    @property
    def is_one_core(self) -> bool:
        return (self.engine, self.device, self.threads) == ("torch", "cpu", 1)

    def hardware(self) -> str:
        if self.device == "cpu":
            return processor_name()
        if self.engine == "torch":
            import torch

            return torch.cuda.get_device_name()
        from snakemat.training import keras_engine

        return keras_engine.gpu_name()

    def record(self) -> dict[str, str | int]:
        return {**vars(self), "hardware": self.hardware()}


def processor_name() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.machine()


def choose_runtime(engine: str, device: str, threads: int) -> Runtime:
    """Settle `auto`, and insist on `cuda`."""
    if engine == "tensorflow":
        try:
            from snakemat.training import keras_engine
        except ModuleNotFoundError as error:
            raise SnakematError(
                f"The tensorflow engine needs {error.name}: install snakemat's `tensorflow` extra."
            ) from error
        has_gpu = keras_engine.configure(threads, allow_gpu=device != "cpu")
    elif device == "cpu" or (device == "auto" and not gpus.visible()):
        has_gpu = False  # known without PyTorch, whose import is most of a small job
    else:
        import torch

        has_gpu = torch.cuda.is_available()
    if device == "cuda" and not has_gpu:
        raise SnakematError(
            f"The device is `cuda`, but {engine} sees no GPU. Check the driver, the job's GPU "
            f"request and that this is a CUDA build of {engine}, or set the device to `cpu`."
        )
    return Runtime(engine, "cuda" if has_gpu else "cpu", threads)
