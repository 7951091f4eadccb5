"""The databases' documented behaviour, over made-up entries. Each gives a handler for `serve`."""

import re
import threading
from urllib.parse import parse_qs, unquote, urlsplit

from servers import Reply

KEY = "k3y" * 10 + "00"


def entries(count):
    """Four atoms a cell. Every seventh entry has no band gap."""
    return [
        {"id": i, "formula": f"Fe{i}O", "energy": -i / 100, "gap": None if i % 7 == 0 else i / 10}
        for i in range(1, count + 1)
    ]


def _query(request):
    return {key: values[0] for key, values in parse_qs(urlsplit(request.path).query).items()}


def oqmd(rows, shuffles=1):
    """Unordered: during its first passes the second page repeats a row, and so hides another."""
    remaining = [shuffles]

    def answer(request):
        query = _query(request)
        offset, limit = int(query["offset"]), int(query["limit"])
        page = rows[offset : offset + limit]
        if offset == limit and remaining[0]:
            page, remaining[0] = [rows[0], *page[1:]], remaining[0] - 1
        following = "http://127.0.0.1:1/never" if offset + limit < len(rows) else None
        if urlsplit(request.path).path == "/calculation":
            results = [{"id": 5000 + row["id"], "energy_pa": row["energy"] - 5} for row in page]
            return Reply({"count": len(rows), "next": following, "results": results})
        assert urlsplit(request.path).path == "/formationenergy"
        data = [
            {"formationenergy_id": row["id"], "calculation_id": 5000 + row["id"], "entry_id": 1}
            | {"name": row["formula"], "delta_e": row["energy"], "band_gap": row["gap"]}
            | {"stability": None, "volume": 80.0, "natoms": 4}
            for row in page
        ]
        data = [{field: row[field] for field in query["fields"].split(",")} for row in data]
        meta = {"data_available": len(rows), "more_data_available": True}
        return Reply({"links": {"next": following}, "data": data, "meta": meta})

    return answer


def aflow(rows, keyed=True):
    """Its total counts a repeated row. The keyed shape has numbers as text."""
    rows = [*rows[:12], rows[3], *rows[12:]]

    def answer(request):
        query = unquote(urlsplit(request.path).query)
        page, size = map(int, re.search(r"paging\((\d+),(\d+)\)", query).groups())
        if page == 0 or not query.startswith("auid,") or query.count("(*)") != 1:
            return Reply(b"DB Fail!null")
        found = {}
        for position, row in enumerate(
            rows[(page - 1) * size : page * size], (page - 1) * size + 1
        ):
            values = {"enthalpy_formation_atom": row["energy"], "energy_atom": row["energy"] - 5}
            values |= {"Egap": row["gap"], "volume_atom": 20, "spin_atom": 0.5}
            values |= {"ael_bulk_modulus_vrh": 100, "ael_shear_modulus_vrh": 50}
            asked = {
                k: str(v) if keyed else v for k, v in values.items() if k in query and v is not None
            }
            found[f"{position} of {len(rows)}"] = {
                "auid": f"aflow:{row['id']}",
                "compound": row["formula"],
                **asked,
            }
        return Reply(found if keyed and found else list(found.values()))

    return answer


def materials_project(rows, release="2026.04.13"):
    def answer(request):
        path, query = urlsplit(request.path).path, _query(request)
        if path == "/heartbeat":
            return Reply(
                {"db_version": release, "access_controlled_batch_ids": ["gnome_r2scan_statics"]}
            )
        if request.headers["X-API-KEY"] != KEY:
            return Reply({"message": f"Invalid key {request.headers['X-API-KEY']}"}, 401)
        if path == "/materials/thermo/":
            shown, total_energy = rows * (1 if query["thermo_types"] == "GGA_GGA+U" else 2), -5
        else:
            assert (path, query["deprecated"].lower()) == ("/materials/summary/", "false")
            gnome = (
                []
                if query.get("batch_id_not_eq") == "gnome_r2scan_statics"
                else [rows[0] | {"id": 0}]
            )
            shown, total_energy = rows + gnome, -50
        size = int(query.get("_per_page", query.get("_limit", 100)))
        if size > 1000:
            return Reply({"detail": "too many"}, 400)
        start = (int(query.get("_page", 1)) - 1) * size + int(query.get("_skip", 0))
        documents = [
            {"material_id": f"mp-{row['id']}", "formula_pretty": row["formula"], "nsites": 4}
            | {"formation_energy_per_atom": row["energy"], "band_gap": row["gap"], "volume": 80.0}
            | {"energy_per_atom": row["energy"] + total_energy, "total_magnetization": 2.0}
            | {
                "energy_above_hull": 0.1,
                "bulk_modulus": {"vrh": 100, "voigt": 1},
                "shear_modulus": None,
            }
            for row in shown[start : start + size]
        ]
        fields = query.get("_fields", "material_id").split(",")
        data = [
            {field: document[field] for field in fields if field in document}
            for document in documents
        ]
        return Reply({"data": data, "meta": {"total_doc": len(shown)}})

    return answer


class Unreliable:
    """Fails once in each documented way at the second page, and hangs at the third until told."""

    def __init__(self, answer, second_page, third_page):
        self.answer, self.second_page, self.third_page = answer, second_page, third_page
        self.requests, self.hanging, self.released = [], threading.Event(), threading.Event()
        self.faults = [
            lambda _: Reply(b"slow down", 429, (("Retry-After", 0),)),
            lambda _: Reply(b"<html>Bad gateway</html>", 502),
            lambda _: Reply(b"", 500),
            lambda request: answer(request)._replace(cut=True),
            lambda _: Reply(b"DB Fail!null"),
            lambda _: Reply(status=202),
            lambda _: Reply({"message": "down for maintenance"}),
        ]

    def __call__(self, request):
        self.requests.append(path := unquote(request.path))
        if re.search(self.second_page, path) and self.faults:
            return self.faults.pop()(request)
        if re.search(self.third_page, path) and not self.hanging.is_set():
            self.hanging.set()
            self.released.wait(60)
        return self.answer(request)
