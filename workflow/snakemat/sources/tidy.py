"""The table that every source gives.

| Column    | Holds                                                               |
|-----------|---------------------------------------------------------------------|
| `id`      | the row's name at its source                                        |
| `formula` | as the source spells it                                             |
| `value`   | the property, NaN if missing                                        |
| `energy`  | what ranks a composition's entries, NaN if the source gives nothing |
| `part`    | `train` or `test`, only where the source comes with a split to keep |
"""

import importlib
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from snakemat.errors import SnakematError
from snakemat.files import read_json, sha256, write_json

CONTENT = "content"  # a download's name, beside its receipt


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def read_pairs(file: Path | IO[bytes], name: str, **layout: Any) -> pd.DataFrame:
    """A text table whose last two columns are formula and value."""
    # NaN is sodium and nitrogen, so nothing may be taken for a missing value.
    table = pd.read_csv(file, dtype=str, keep_default_na=False, **layout)
    return pd.DataFrame(
        {
            "id": f"{name}:" + table.index.astype(str),
            "formula": table.iloc[:, -2],
            "value": pd.to_numeric(table.iloc[:, -1], errors="coerce"),
        }
    )


def verified(receipt: Path) -> Path:
    """The download that a receipt stands for."""
    content = receipt.with_name(CONTENT)
    if not content.exists() or sha256(content) != read_json(receipt)["sha256"]:
        raise SnakematError(
            f"{content} no longer has the checksum in its receipt. "
            f"Delete {receipt.parent} to fetch it again."
        )
    return content


def convert(
    *,
    receipts: list[Path],
    tidy: Path,
    provenance: Path,
    source: str,
    is_energy: bool,
    **options: Any,
) -> None:
    reader = importlib.import_module(f"snakemat.sources.{source}")
    table = reader.read(*map(verified, receipts), **options)
    if "energy" not in table:
        table["energy"] = table["value"] if is_energy else np.nan
    table.to_parquet(tidy, index=False)
    downloads = [read_json(receipt) for receipt in receipts]
    version = ", ".join(dict.fromkeys(download["version"] for download in downloads))
    write_json(provenance, {"version": version, "downloads": downloads})
