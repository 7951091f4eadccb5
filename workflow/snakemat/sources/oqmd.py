"""OQMD's REST service. It has no magnetic moments or moduli."""

from pathlib import Path

import pandas as pd

from snakemat.sources import pages
from snakemat.sources.http import get_json
from snakemat.sources.pages import Listing, Page, number, per_atom

FIELDS = "formationenergy_id,calculation_id,name,delta_e,band_gap,stability,volume,natoms"


def formation_energies(url: str, page_size: int) -> Listing:
    def page(_: int, offset: int) -> Page:
        # Own offsets, as the `next` links are plain http. `more_data_available` never turns false.
        query = f"fields={FIELDS}&limit={page_size}&offset={offset}"
        answer = get_json(f"{url}/formationenergy?{query}")
        rows = [
            {
                "id": str(row["formationenergy_id"]),
                "calculation": str(row["calculation_id"]),
                "formula": row["name"],
                "formation_energy": number(row["delta_e"]),
                "band_gap": number(row["band_gap"]),
                "stability": number(row["stability"]),
                "volume": per_atom(row["volume"], row["natoms"]),
            }
            for row in answer["data"]
        ]
        return Page(rows, answer["links"]["next"] is None, answer["meta"]["data_available"])

    return Listing(page)


def calculations(url: str, page_size: int) -> Listing:
    def page(_: int, offset: int) -> Page:
        answer = get_json(f"{url}/calculation?converged=True&limit={page_size}&offset={offset}")
        rows = [
            {"id": str(row["id"]), "energy": number(row["energy_pa"])} for row in answer["results"]
        ]
        return Page(rows, answer["next"] is None, answer["count"])

    return Listing(page)


def read(entries: Path, calculated: Path | None = None, *, quantity: str) -> pd.DataFrame:
    if not calculated:
        return pages.read(entries, quantity=quantity)
    table, values = pages.read(entries, quantity="calculation"), pd.read_parquet(calculated)
    return table.assign(value=table["value"].map(values.set_index("id")[quantity]).astype(float))
