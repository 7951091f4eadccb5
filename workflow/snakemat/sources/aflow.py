"""AFLOW's AFLUX service. It has no distance from the hull."""

from snakemat.errors import SnakematError
from snakemat.sources.http import TransientError, get_json
from snakemat.sources.pages import Listing, Page, number, read

__all__ = ["entries", "read"]

QUANTITIES = {
    "formation_energy": "enthalpy_formation_atom",
    "band_gap": "Egap",
    "energy": "energy_atom",
    "volume": "volume_atom",
    "moment": "spin_atom",
    "bulk_modulus": "ael_bulk_modulus_vrh",
    "shear_modulus": "ael_shear_modulus_vrh",
}
# The first name sets the order. (*) drops the rows without a value, so only the enthalpy has it.
_REQUIRED, *_OPTIONAL = QUANTITIES.values()
QUERY = f"auid,compound,{_REQUIRED}(*),{','.join(_OPTIONAL)}"


def _row(entry: dict) -> dict:
    values = {name: number(entry.get(keyword)) for name, keyword in QUANTITIES.items()}
    return {"id": entry["auid"], "formula": entry["compound"], **values}


def entries(url: str, page_size: int) -> Listing:
    def page(pages: int, rows: int) -> Page:
        # Pages count from 1: page 0 asks for everything at once.
        answer = get_json(f"{url}/?{QUERY},paging({pages + 1},{page_size}),format(json)")
        if isinstance(answer, list):  # this shape has no total, and ends with an empty page
            if answer and rows != pages * page_size:
                raise SnakematError(
                    "AFLOW sent a short page before the end. Lower its `page_size`."
                )
            return Page([*map(_row, answer)], not answer, None)
        keyed = sorted((*map(int, key.split(" of ")), key) for key in answer)  # "21 of 912"
        positions, total = [position for position, *_ in keyed], keyed[-1][1] if keyed else 0
        if not keyed or positions != list(range(rows + 1, min(rows + page_size, total) + 1)):
            raise TransientError(f"{len(keyed)} rows that do not fill the page from row {rows + 1}")
        return Page([_row(answer[key]) for *_, key in keyed], positions[-1] == total, total)

    return Listing(page, total_counts_repeats=True)
