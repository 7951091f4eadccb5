"""How a rule calls a function of the package. `snakemat.job` is the other end."""

import json
import shlex
from collections.abc import Callable, Iterable
from typing import Any

from snakemat.fingerprint import code_digest


def task(function: str, uses: Iterable[str] = (), /, **settings: Any) -> str:
    """A call's settings and the digest of its code. Snakemake reruns the job when this changes.

    `uses` names the modules that the function imports by name, which no digest would find.
    """
    modules = [function.rpartition(".")[0], *uses]
    code = [code_digest(f"snakemat.{module}") for module in modules]
    return json.dumps({"function": function, "code": code, "settings": settings}, sort_keys=True)


def download_task(function: str, /, **settings: Any) -> str:
    """A call that newer code does not outdate."""
    return json.dumps({"function": function, "settings": settings}, sort_keys=True)


def peer_task(peer: str, **settings: Any) -> str:
    return task("peers.runs.run", [f"peers.{peer}"], peer=peer, **settings)


def command(launcher: list[str], extras: Callable[..., dict] | None = None) -> Callable[..., str]:
    """A params function for the rest of the call: its files, and `extras` that change no result.

    Snakemake reruns nothing for a param that is derived from a job's files, as this one is.
    """

    def line(wildcards: Any, input: Any, output: Any, threads: int) -> str:
        words = [*launcher, "--extras", json.dumps(extras(wildcards, threads) if extras else {})]
        for name, paths in input.items():
            words += (
                ["--input", name, paths] if isinstance(paths, str) else ["--inputs", name, *paths]
            )
        for name, path in output.items():
            words += ["--output", name, path]
        return shlex.join(words)

    return line
