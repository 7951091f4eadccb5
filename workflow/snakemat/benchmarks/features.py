"""The whole `snakemat featurize` command, beside one matminer process."""

import tempfile
import time
from pathlib import Path

import pandas as pd
from matminer.featurizers.base import MultipleFeaturizer
from matminer.featurizers.composition import (
    ElementProperty,
    IonProperty,
    Stoichiometry,
    ValenceOrbital,
)
from pymatgen.core import Composition

from snakemat.benchmarks.timing import write_results
from snakemat.benchmarks.usage import usage_of
from snakemat.training.hardware import processor_name


def matminer_featurizer() -> MultipleFeaturizer:
    magpie = ElementProperty.from_preset("magpie")
    parts = [Stoichiometry(), magpie, ValenceOrbital(props=["frac"]), IonProperty(fast=True)]
    featurizer = MultipleFeaturizer(parts)
    featurizer.set_n_jobs(1)
    return featurizer


def _matminer_seconds_per_row(formulas: pd.Series) -> float:
    featurizer = matminer_featurizer()
    started = time.perf_counter()
    featurizer.featurize_many([Composition(formula) for formula in formulas], pbar=False)
    return (time.perf_counter() - started) / len(formulas)


def compare(
    *,
    tidy: Path,
    formulas: int,
    matminer_formulas: int,
    threads: int,
    **outputs: Path,
) -> None:
    table = pd.read_parquet(tidy, columns=["formula"]).head(formulas)
    sample = table["formula"].sample(min(matminer_formulas, len(table)), random_state=0)
    theirs = _matminer_seconds_per_row(sample) * len(table)
    records = []
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(source := Path(folder, "formulas.csv"), index=False)
        for ending in ("parquet", "csv"):
            words = ["cli", "featurize", str(source), "--features", "magpie"]
            words += ["--out", f"features.{ending}", "--threads", str(threads)]
            ours = usage_of(words, Path(folder))
            records.append(
                {
                    "output": ending,
                    "ours_seconds": ours.seconds,
                    "matminer_seconds": theirs,
                    "times_faster": theirs / ours.seconds,
                    "peak_GB": ours.gigabytes,
                }
            )
    write_results(
        records,
        f"The 145 attributes of {len(table):,} OQMD formulas.",
        f"Ours is the whole command on {threads} threads of {processor_name()}. matminer's time is "
        f"scaled up from {len(sample):,} of the formulas, with no start-up, reading or writing.",
        **outputs,
    )
