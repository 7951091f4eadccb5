"""The Materials Project, through its own client. Only the download needs `mp-api`."""

import os
import re
from collections.abc import Callable
from typing import Any

from snakemat.errors import SnakematError
from snakemat.sources.http import TIMEOUT, TransientError, get_json
from snakemat.sources.pages import Listing, Page, number, per_atom, read

__all__ = ["read", "summaries", "thermodynamics"]

KEY_LENGTH = 32


def _key() -> str:
    key = os.environ.get("MP_API_KEY", "").strip()
    if len(key) != KEY_LENGTH or not key.isalnum():
        raise SnakematError(
            f"Set MP_API_KEY to your {KEY_LENGTH}-character key from materialsproject.org/api, "
            "or set `source: snapshot`."
        )
    return key


def _listing(
    route: str, criteria: dict, fields: list[str], row: Callable[[dict], dict], url: str, size: int
) -> Listing:
    key = _key()
    try:
        from mp_api.client.core.exceptions import MPRestError
        from mp_api.client.routes.materials import summary, thermo
    except ModuleNotFoundError as error:
        raise SnakematError(
            "The Materials Project needs mp-api: use --use-conda, or install snakemat's "
            "`materials-project` extra."
        ) from error

    def ask(question: Callable[[], Any]) -> Any:
        try:
            return question()
        except (MPRestError, ValueError, KeyError) as error:
            message = f"Materials Project: {error}".replace(key, "[key]")
            if re.search(r"status code 4(?!08|29)\d\d|does not support|invalid fields", message):
                raise SnakematError(f"{message}\nCheck MP_API_KEY and mp-api's version.") from None
            raise TransientError(message) from None

    # The client asks for this too, but with no time-out.
    release = ask(lambda: get_json(f"{url}/heartbeat")["db_version"])
    rester = {"summary": summary.SummaryRester, "thermo": thermo.ThermoRester}[route]
    quiet: dict[str, Any] = {
        "use_document_model": False,
        "mute_progress_bars": True,
        "timeout": TIMEOUT[1],
    }
    client = ask(lambda: rester(api_key=key, endpoint=f"{url}/", **quiet))
    total = ask(lambda: client.count(criteria))

    def page(pages: int, rows: int) -> Page:
        # `search` cannot page through thermo documents, and itself points to `_search`.
        documents = ask(lambda: client._search(1, size, False, fields, _page=pages + 1, **criteria))
        if len(documents) != min(size, total - rows):
            raise TransientError(f"{len(documents)} rows from row {rows + 1} of {total}")
        return Page([*map(row, documents)], rows + len(documents) == total, total)

    return Listing(page, release)


def _identity(document: dict) -> dict:
    return {"id": str(document["material_id"]), "formula": document["formula_pretty"]}


def _summary(document: dict) -> dict:
    return _identity(document) | {
        "formation_energy": number(document.get("formation_energy_per_atom")),
        "band_gap": number(document.get("band_gap")),
        "stability": number(document.get("energy_above_hull")),
        "volume": per_atom(document.get("volume"), document.get("nsites")),
        "moment": per_atom(document.get("total_magnetization"), document.get("nsites")),
        "bulk_modulus": number((document.get("bulk_modulus") or {}).get("vrh")),
        "shear_modulus": number((document.get("shear_modulus") or {}).get("vrh")),
    }


def summaries(url: str, page_size: int) -> Listing:
    """Without the GNoME rows, whose licence is non-commercial."""
    criteria = {"deprecated": False, "batch_id_not_eq": "gnome_r2scan_statics"}
    fields = ["material_id", "formula_pretty", "formation_energy_per_atom", "band_gap", "nsites"]
    fields += [
        "energy_above_hull",
        "volume",
        "total_magnetization",
        "bulk_modulus",
        "shear_modulus",
    ]
    return _listing("summary", criteria, fields, _summary, url, page_size)


def _thermo(document: dict) -> dict:
    energy = None if document.get("deprecated") else document.get("energy_per_atom")
    return _identity(document) | {"energy": number(energy)}


def thermodynamics(url: str, page_size: int) -> Listing:
    """Total energies on one scale. The summaries' own mix functionals."""
    fields = ["material_id", "formula_pretty", "energy_per_atom", "deprecated"]
    return _listing("thermo", {"thermo_types": "GGA_GGA+U"}, fields, _thermo, url, page_size)
