"""A download that comes in pages. Each finished page is kept, so that it can resume."""

import hashlib
import importlib
import json
import logging
import math
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from snakemat.errors import SnakematError
from snakemat.files import sha256, staged, write_json
from snakemat.progress import progress_timer
from snakemat.sources.http import TransientError, persist
from snakemat.sources.tidy import CONTENT, today

log = logging.getLogger(__name__)

PASSES = 2
_TEXT_COLUMNS = ("id", "formula", "calculation")


class Page(NamedTuple):
    rows: list[dict[str, Any]]  # each with an `id`
    last: bool
    total: int | None  # rows that the service says it has


class Listing(NamedTuple):
    """A service's table."""

    page: Callable[[int, int], Page]  # from the pages and the rows received in this pass
    release: str | None = None  # if the service names it
    total_counts_repeats: bool = False


def number(value: Any) -> float:
    """A service's number, which may come as text, `na` or null."""
    try:
        return float(value)
    except (TypeError, ValueError):
        return math.nan


def per_atom(value: Any, atoms: Any) -> float:
    return number(value) / (number(atoms) or math.nan)


def _write(table: pa.Table, facts: dict[str, Any], path: Path) -> None:
    with staged(path) as draft:
        pq.write_table(table.replace_schema_metadata({"facts": json.dumps(facts)}), draft)


def _facts(path: Path) -> dict[str, Any]:
    return json.loads(pq.read_schema(path).metadata[b"facts"])


def _as_table(rows: list[dict[str, Any]]) -> pa.Table:
    names = rows[0] if rows else ["id"]
    kinds = [(name, pa.string() if name in _TEXT_COLUMNS else pa.float64()) for name in names]
    return pa.Table.from_pylist(rows, pa.schema(kinds))


def _distinct(paths: Iterable[Path]) -> pa.Table:
    """The first row of each id."""
    table = pa.concat_tables(map(pq.read_table, paths), promote_options="default")
    codes = pc.dictionary_encode(table["id"].combine_chunks()).indices.to_numpy()
    return table.filter(np.diff(np.maximum.accumulate(codes), prepend=-1) > 0)


def _finish_pass(name: str, listing: Listing, folder: Path, **patience: Any) -> dict[str, Any]:
    """Fetch to the end of the listing, carrying on with the last pass if it is unfinished."""
    stored = sorted(folder.glob("[0-9]*.parquet"))
    state = _facts(stored[-1]) if stored else {"last": True}
    if state["last"]:
        state = {"last": False, "pages": 0, "rows": 0}
    else:
        log.info("Resuming %s after %s rows.", name, f"{state['rows']:,}")

    def next_page() -> tuple[Page, pa.Table]:
        try:
            page = listing.page(state["pages"], state["rows"])
            promised = page.total or state.get("total") or 0
            if not page.rows and (not page.last or state["rows"] < promised):
                raise TransientError("an empty page before the end")
            return page, _as_table(page.rows)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise TransientError(f"an answer of an unexpected shape: {error!r}") from error

    count, timer = len(stored), progress_timer()
    while not state["last"]:
        page, table = persist(next_page, f"{name}, page {state['pages'] + 1}", **patience)
        state = {"pages": state["pages"] + 1, "rows": state["rows"] + len(page.rows)}
        state |= {"last": page.last, "total": page.total}
        _write(table, state, folder / f"{count:08}.parquet")
        count += 1
        if timer.due():
            log.info(
                "%s rows of %s", f"{state['rows']:,}", f"{page.total:,}" if page.total else "?"
            )
    return state


def _download(name: str, listing: Listing, folder: Path, **patience: Any) -> pa.Table:
    # An unordered listing can show a row twice and so miss another, which a second pass may show.
    for _ in range(PASSES):
        state = _finish_pass(name, listing, folder, **patience)
        table = _distinct(sorted(folder.glob("[0-9]*.parquet")))
        received = state["rows"] if listing.total_counts_repeats else len(table)
        if len(table) and received >= (state["total"] or 0):
            return table
    raise SnakematError(
        f"{name} announces {state['total'] or 0:,} rows, but {PASSES} passes gave {len(table):,} "
        "different ones. They are kept; run again to look for the rest."
    )


def fetch(
    *,
    receipt: Path,
    folder: str,
    name: str,
    listing: str,
    url: str,
    page_size: int,
    licence: str,
    **patience: Any,
) -> None:
    """The table itself is no declared output, so that Snakemake never deletes it."""
    content = Path(folder) / CONTENT
    if not content.exists():
        log.info("Downloading %s from %s. Licence: %s.", name, url, licence)
        module, _, function = listing.partition(".")
        connect = getattr(importlib.import_module(f"snakemat.sources.{module}"), function)
        service = persist(lambda: connect(url.rstrip("/"), page_size), name, **patience)
        # Pages of another release or size do not fit together with these.
        key = hashlib.sha256(repr((listing, url, page_size, service.release)).encode()).hexdigest()
        table = _download(name, service, Path(folder, "pages", key[:12]), **patience)
        version = f"{name} {service.release or f'of {today()}'}"
        facts = {"origin": url, "version": version, "release": service.release, "date": today()}
        _write(table, facts | {"rows": len(table)}, content)
    shutil.rmtree(Path(folder, "pages"), ignore_errors=True)
    write_json(receipt, _facts(content) | {"sha256": sha256(content)})


def read(download: Path, *, quantity: str) -> pd.DataFrame:
    """One property of a finished download, as the tidy table."""
    names = pq.read_schema(download).names
    if quantity not in names:
        raise SnakematError(f"{download} has no {quantity}, but: {', '.join(names)}.")
    ranking = "formation_energy" if "formation_energy" in names else "energy"
    table = pq.read_table(download, columns=list({"id", "formula", quantity, ranking}))
    columns = {"id": "id", "formula": "formula", "value": quantity, "energy": ranking}
    tidy = pa.table({name: table[column] for name, column in columns.items()})
    return tidy.to_pandas(types_mapper={pa.string(): pd.StringDtype("pyarrow")}.get)
