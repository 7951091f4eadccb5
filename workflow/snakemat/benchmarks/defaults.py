"""How long a user waits for each command, with its default settings."""

import json
import shlex
import tempfile
from pathlib import Path

import pandas as pd

from snakemat.benchmarks.timing import write_results
from snakemat.benchmarks.usage import usage_of
from snakemat.training.hardware import processor_name


def _timed(command: str, case: str, words: list[str], folder: Path) -> dict:
    usage = usage_of(["cli", *shlex.split(command), *words], folder)
    return {"command": command, "case": case, "seconds": usage.seconds, "GB": usage.gigabytes}


def _model_commands(table: pd.DataFrame, sizes: list[int], cores: str, folder: Path) -> list[dict]:
    records = [_timed("--help", "", [], folder)]
    fit = ["known.csv", "--target", "value", "--out", "model", "--overwrite", "--threads", cores]
    for size in sizes:
        table.head(size).to_csv(folder / "known.csv", index=False)
        records.append(_timed("fit", f"{size:,} formulas", fit, folder))
    table.tail(10).to_csv(folder / "new.csv", index=False)
    predict = ["model", "new.csv", "--out", "predicted.csv", "--threads", cores]
    return [*records, _timed("predict", "10 formulas", predict, folder)]


def _workflow(command: str, mirror: str | None, cores: str, folder: Path) -> list[dict]:
    mirror = mirror and str(Path(mirror).expanduser().resolve())
    (folder / "mirror.json").write_text(json.dumps({"mirror": mirror}))
    words, records = ["--configfile", "mirror.json", "--cores", cores], []
    if "--use-conda" in command:
        build = [*words, "--conda-create-envs-only"]
        records.append(_timed(command, "building its environments", build, folder))
    usage_of(["cli", *shlex.split(command), *words, "--until", "fetch"], folder)
    records.append(_timed(command, "everything after the downloads", words, folder))
    records.append(_timed(command, "nothing to do", words, folder))
    if figure := min(folder.glob("results/*/*/*.pdf"), default=None):
        figure.unlink()
        records.append(_timed(command, "one figure deleted", words, folder))
    return records


def measure(
    *,
    tidy: Path,
    formulas: list[int],
    workflows: list[str],
    mirror: str | None,
    threads: int,
    **outputs: Path,
) -> None:
    table = pd.read_parquet(tidy, columns=["formula", "value"]).sample(frac=1, random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        records = _model_commands(table, formulas, str(threads), Path(folder))
    for command in workflows:
        with tempfile.TemporaryDirectory() as folder:
            records += _workflow(command, mirror, str(threads), Path(folder))
    write_results(
        records,
        "The wait for each snakemat command, with its default settings.",
        f"Seconds by the clock and the largest process's memory, once, on {threads} cores of "
        f"{processor_name()}. The formulas are OQMD's.",
        **outputs,
    )
