"""What each command costs, from the shell and from Python, as its table grows tenfold."""

import json
import logging
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.benchmarks.command_cases import CASES, FORMULA_EPOCHS, TUBE_EPOCHS, Case
from snakemat.benchmarks.timing import write_results
from snakemat.benchmarks.usage import Usage, usage_of
from snakemat.errors import SnakematError
from snakemat.nanotube.empirical import reference_gap
from snakemat.training.hardware import processor_name

log = logging.getLogger(__name__)

FEW_ROWS = 100
GROWTH = 10


def _tables(formulas: pd.DataFrame, rows: int) -> dict[str, pd.DataFrame]:
    bracketed = formulas["formula"].str.replace(r"([A-Z][^A-Z]*)$", r"(\1)", regex=True)
    n, m = np.add(np.tril_indices(int((2 * rows) ** 0.5) + 50), [[8], [0]])
    return {
        "formulas": formulas,
        "brackets": formulas.assign(formula=bracketed),
        "tubes": pd.DataFrame({"n": n, "m": m, "value": reference_gap(n, m)}),
    }


def _write(rows: pd.DataFrame, path: Path) -> None:
    (rows.to_excel if path.suffix == ".xlsx" else rows.to_csv)(path, index=False)


def _shell_words(case: Case) -> list[str]:
    if case.command == "run":
        tables = {"mine": {"path": case.table, "target": "value"}}
        settings = [f"tables={json.dumps(tables)}", f"composition={json.dumps(case.options)}"]
        return ["cli", "run", "own_table4", "--cores", "1", "--config", "results=out", *settings]
    words = ["cli", case.command, case.table, "--threads", "1"]
    words += ["--out", "out" if case.command == "fit" else "out/rows.parquet"]
    for name, value in case.options.items():
        words += [f"--{name}", *map(str, np.atleast_1d(value))]
    if case.model and case.command == "predict":
        words.insert(2, "model")
    elif case.model:
        words += ["--from", "model"]
    return words


def _from_python(case: Case) -> None:
    from snakemat import api

    table, model = api.read_table(case.table), api.load("model") if case.model else None
    if case.command == "featurize":
        api.featurize(table, **case.options)
    elif case.command == "fit":
        api.fit(table, base=model, threads=1, **case.options).save("out")
    elif model:
        model.predict(table, threads=1)


def _cost(words: list[str], folder: Path) -> Usage:
    shutil.rmtree(folder / "out", ignore_errors=True)
    return usage_of(words, folder)


def _record(few: Usage, some: Usage, many: Usage, rows: int) -> dict[str, float]:
    return {
        f"seconds_for_{FEW_ROWS}_rows": few.processor_seconds,
        "rows": rows,
        "seconds": some.processor_seconds,
        "GB": some.gigabytes,
        "seconds_for_tenfold": many.processor_seconds,
        "GB_for_tenfold": many.gigabytes,
        "time_growth": many.processor_seconds / some.processor_seconds,
        "memory_growth": many.gigabytes / some.gigabytes,
    }


def _measure(name: str, rows: pd.DataFrame, usual: int, folder: Path) -> list[dict]:
    case = CASES[name]
    if case.model:
        _write(rows.tail(GROWTH * FEW_ROWS), folder / case.table)
        _cost(_shell_words(Case("fit", case.table, case.model)), folder)
        (folder / "out").rename(folder / "model")
    interfaces = {"shell": _shell_words(case), "Python": ["benchmarks.commands", name]}
    if case.command == "run":
        del interfaces["Python"]
    costs: dict[str, list[Usage]] = {interface: [] for interface in interfaces}
    for count in (FEW_ROWS, usual, GROWTH * usual):
        _write(rows.head(count), folder / case.table)
        if count == FEW_ROWS:  # once for nothing, to compile and fill the caches
            _cost(interfaces["shell"], folder)
        for interface, words in interfaces.items():
            costs[interface].append(_cost(words, folder))
    log.info("Timed %s.", name)
    return [
        {"case": name, "from": interface} | _record(few, some, many, usual)
        for interface, (few, some, many) in costs.items()
    ]


def compare(*, tidy: Path, cases: list[str] | None, rows: int, **outputs: Path) -> None:
    formulas = pd.read_parquet(tidy, columns=["formula", "value"]).sample(frac=1, random_state=0)
    if GROWTH * rows > len(formulas):
        raise SnakematError(f"There are not {GROWTH} times {rows:,} formulas to time.")
    tables, records = _tables(formulas, GROWTH * rows), []
    for name in cases or CASES:
        trains = CASES[name].command in ("fit", "run")
        with tempfile.TemporaryDirectory() as folder:
            table = tables[Path(CASES[name].table).stem]
            records += _measure(name, table, rows // GROWTH if trains else rows, Path(folder))
    write_results(
        records,
        "Each command's time and peak memory, on some rows and on ten times as many.",
        f"Processor seconds of the whole process, once, on one thread of {processor_name()}. The "
        f"formulas are OQMD's, trained on for {FORMULA_EPOCHS} epochs; the tubes' gaps are from "
        f"the empirical formulas, for {TUBE_EPOCHS}.",
        **outputs,
    )


if __name__ == "__main__":
    _from_python(CASES[sys.argv[1]])
