"""JARVIS-DFT's 3D materials, from a pinned figshare file."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.errors import SnakematError
from snakemat.sources.pages import number, per_atom

_AS_GIVEN = {
    "formation_energy": "formation_energy_peratom",
    "band_gap": "optb88vdw_bandgap",
    "stability": "ehull",
    "energy": "optb88vdw_total_energy",  # per atom, despite its name
    "bulk_modulus": "bulk_modulus_kv",
    "shear_modulus": "shear_modulus_gv",
}


def _value(record: dict, quantity: str) -> float:
    atoms = len(record["atoms"]["elements"])
    if quantity == "volume":
        return per_atom(abs(np.linalg.det(record["atoms"]["lattice_mat"])), atoms)
    if quantity == "moment":
        return per_atom(record.get("magmom_oszicar"), atoms)
    return number(record.get(_AS_GIVEN[quantity]))


def read(download: Path, *, quantity: str) -> pd.DataFrame:
    if quantity not in (known := [*_AS_GIVEN, "volume", "moment"]):
        raise SnakematError(f"JARVIS has no {quantity}, but: {', '.join(known)}.")

    def row(record: dict) -> object:
        """Cut each record down as soon as it is parsed: whole, they fill gigabytes."""
        if "jid" not in record:
            return record
        values = _value(record, quantity), _value(record, "formation_energy")
        return record["jid"], record["formula"], *values

    with zipfile.ZipFile(download) as archive:
        name = next(name for name in archive.namelist() if Path(name).match("[!.]*.json"))
        rows = json.load(archive.open(name), object_hook=row)
    return pd.DataFrame(rows, columns=["id", "formula", "value", "energy"]).drop_duplicates("id")
