"""Each fetcher, through its rule, against a server on the loopback interface."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from importlib import resources

import numpy as np
import pandas as pd
import pytest

import databases
from databases import KEY, Unreliable
from servers import Reply, serve
from snakemat.errors import SnakematError
from snakemat.sources import jarvis, pages

ROWS = databases.entries(45)
FORMULAS = [row["formula"] for row in ROWS]
ENERGIES = np.array([row["energy"] for row in ROWS])
GAPS = np.array([row["gap"] for row in ROWS], float)
SERVICES = {
    "oqmd": (lambda: databases.oqmd(ROWS, shuffles=2), r"offset=10$", r"offset=20$"),
    "aflow": (lambda: databases.aflow(ROWS), r"paging\(2,", r"paging\(3,"),
    "mp": (lambda: databases.materials_project(ROWS), r"[?&]_page=2", r"[?&]_page=3"),
}


@pytest.fixture
def live(project, catalogue):
    """A project whose every address is on the loopback interface."""
    nowhere = {"url": "http://127.0.0.1:1", "page_size": 10}
    project.configure(
        source="live",
        downloads={"tries": 8, "first_wait": 0},
        services={name: dict(nowhere) for name in catalogue["services"]},
    )
    project.environment["MP_API_KEY"] = KEY
    return project


def target(dataset, scale="tiny"):
    return f"results/{scale}/composition/data/{dataset}/tidy.parquet"


def assert_tidy(project, dataset, values):
    table = pd.read_parquet(project.folder / target(dataset))
    assert list(table) == ["id", "formula", "value", "energy"]
    assert sorted(table["formula"]) == sorted(FORMULAS)
    table = table.set_index("formula").loc[FORMULAS]
    np.testing.assert_allclose(table["value"], values)
    np.testing.assert_allclose(table["energy"] - table["energy"].iloc[0], ENERGIES - ENERGIES[0])


def assert_key_is_nowhere(project, output):
    assert KEY not in output
    written = [*project.folder.glob("results/**/*"), *project.folder.glob(".snakemake/**/*")]
    assert not [path for path in written if path.is_file() and KEY.encode() in path.read_bytes()]


@pytest.mark.parametrize("name", SERVICES)
def test_every_row_comes_once_despite_faults_and_a_kill(live, name):
    make, second_page, third_page = SERVICES[name]
    server, dataset = Unreliable(make(), second_page, third_page), f"{name}_band_gap"
    with serve(server) as url:
        live.configure(services={name: {"url": url}})
        live.kill_when(server.hanging.is_set, target(dataset))
        server.released.set()
        assert not server.faults
        assert not list(live.folder.glob("results/downloads/*/[cr]*"))

        before = len(server.requests)
        output = live.run(target(dataset))
        assert "Resuming" in output
        later = [path for path in server.requests[before:] if re.search("offset|pag(e|ing)", path)]
        assert re.search(third_page, later[0])
        assert_tidy(live, dataset, GAPS)
        assert_key_is_nowhere(live, output)

        before = len(server.requests)
        live.configure(scale="other", services={name: {"page_size": 7}})
        live.run(target(dataset, "other"), "--forceall")
        assert len(server.requests) == before

    (receipt,) = json.loads(
        (live.results / f"composition/data/{dataset}/provenance.json").read_text()
    )["downloads"]
    content = (live.folder / f"results/downloads/{name}/content").read_bytes()
    assert receipt["sha256"] == hashlib.sha256(content).hexdigest()
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", receipt["date"])
    assert receipt["release"] == ("2026.04.13" if name == "mp" else None)


def test_every_live_property_is_in_the_same_units(live, catalogue):
    expected = {
        "formation_energy": ENERGIES,
        "band_gap": GAPS,
        "energy": ENERGIES - 5,
        "volume": 20,
    }
    expected |= {"moment": 0.5, "bulk_modulus": 100, "oqmd_stability": np.nan, "mp_stability": 0.1}
    expected |= {"aflow_shear_modulus": 50, "mp_shear_modulus": np.nan}
    names = [
        name for name, own in catalogue["datasets"].items() if "services" in own.get("live", {})
    ]
    with (
        serve(databases.oqmd(ROWS, shuffles=0)) as oqmd,
        serve(databases.aflow(ROWS, keyed=False)) as aflow,
        serve(databases.materials_project(ROWS)) as mp,
    ):
        urls = {"oqmd": oqmd, "oqmd_calculations": oqmd, "aflow": aflow, "mp": mp, "mp_thermo": mp}
        live.configure(services={name: {"url": url} for name, url in urls.items()})
        live.run(*map(target, names))
    assert len(names) == 20
    for name in names:
        assert_tidy(live, name, expected.get(name, expected.get(name.partition("_")[2])))


@pytest.mark.parametrize(("key", "cause"), [("", "Set MP_API_KEY"), (KEY[::-1], "status code 401")])
def test_a_missing_or_wrong_key_is_named_and_not_shown(live, key, cause):
    live.environment["MP_API_KEY"] = key
    with serve(databases.materials_project(ROWS)) as url:
        live.configure(services={"mp": {"url": url}})
        output = live.run(target("mp_band_gap"), fails=True)
    assert cause in output
    assert KEY[::-1] not in output


def fetch(folder, listing, url):
    settings = {"name": "service", "page_size": 10, "licence": "", "tries": 3, "first_wait": 0}
    pages.fetch(
        receipt=folder / "receipt.json", folder=str(folder), listing=listing, url=url, **settings
    )


def from_second_page(answer, reply):
    return lambda request: (
        reply if re.search(r"offset=10|paging\(2", request.path) else answer(request)
    )


@pytest.mark.parametrize(
    ("listing", "answer", "cause"),
    [
        ("oqmd.formation_energies", databases.oqmd(ROWS, shuffles=9), "announces 45 rows.*gave 44"),
        ("oqmd.formation_energies", lambda _: Reply(status=503), "failed 3 times.*HTTP 503"),
        (
            "aflow.entries",
            from_second_page(databases.aflow(ROWS), Reply(b"DB Fail!null")),
            "DB Fail",
        ),
        ("aflow.entries", from_second_page(databases.aflow(ROWS), Reply([])), "empty page before"),
        ("aflow.entries", lambda _: Reply([]), "gave 0"),
    ],
)
def test_a_lasting_fault_is_named_and_nothing_looks_finished(tmp_path, listing, answer, cause):
    with serve(answer) as url, pytest.raises(SnakematError, match=cause):
        fetch(tmp_path, listing, url)
    assert {path.name for path in tmp_path.iterdir()} <= {"pages"}


def test_pages_of_an_older_release_are_not_reused(tmp_path, monkeypatch):
    monkeypatch.setenv("MP_API_KEY", KEY)
    old = databases.materials_project([row | {"formula": "Old"} for row in ROWS], "2025")
    answers = [
        lambda request: (
            Reply(status=500) if re.search("[?&]_page=3", request.path) else old(request)
        )
    ]
    with serve(lambda request: answers[-1](request)) as url:
        with pytest.raises(SnakematError, match="page 3 failed"):
            fetch(tmp_path, "materials_project.summaries", url)
        answers.append(databases.materials_project(ROWS, "2026"))
        fetch(tmp_path, "materials_project.summaries", url)
    assert pd.read_parquet(tmp_path / "content")["formula"].tolist() == FORMULAS


def jarvis_zip():
    atoms = {"elements": ["Fe", "Fe", "O", "O"], "lattice_mat": [[0, 4, 0], [4, 0, 0], [0, 0, 5]]}
    records = [
        {
            "jid": f"JVASP-{row['id']}",
            "formula": row["formula"],
            "atoms": atoms,
            "magmom_oszicar": 2,
        }
        | {"formation_energy_peratom": row["energy"], "optb88vdw_bandgap": row["gap"] or "na"}
        for row in [*ROWS, ROWS[0]]
    ]
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("jdft_3d-9-24-2025.json", json.dumps(records))
    return buffer.getvalue()


def matminer_file():
    data = [[row["formula"], row["gap"]] for row in ROWS]
    stored = {"index": list(range(len(data))), "columns": ["formula", "gap expt"], "data": data}
    return gzip.compress(json.dumps(stored).encode())


@pytest.mark.parametrize(
    ("dataset", "file", "content"),
    [
        ("jarvis_band_gap", "jarvis_3d", jarvis_zip()),
        ("measured_band_gap", "expt_gap", matminer_file()),
    ],
    ids=["jarvis", "matminer"],
)
def test_a_single_file_comes_whole_despite_faults_and_a_kill(live, dataset, file, content):
    server = Unreliable(lambda _: Reply(content), "/", "/")
    with serve(server) as url:
        pin = {"url": url, "sha256": hashlib.sha256(content).hexdigest()}
        live.configure(mirror=None, files={file: pin})
        live.kill_when(server.hanging.is_set, target(dataset))
        server.released.set()
        assert not list(live.folder.glob("results/downloads/*/[cr]*"))
        live.run(target(dataset))
    table = pd.read_parquet(live.folder / target(dataset))
    assert table["formula"].tolist() == FORMULAS
    np.testing.assert_array_equal(table["value"], GAPS)


def test_jarvis_volumes_and_moments_are_per_atom(tmp_path):
    (tmp_path / "content").write_bytes(jarvis_zip())
    for quantity, value in (("volume", 20), ("moment", 0.5)):
        np.testing.assert_allclose(
            jarvis.read(tmp_path / "content", quantity=quantity)["value"], value
        )


def test_our_pins_are_the_ones_that_matminer_publishes(catalogue):
    published = json.loads(
        (resources.files("matminer") / "datasets/dataset_metadata.json").read_text()
    )
    routes = [own["live"] for own in catalogue["datasets"].values() if "live" in own]
    routes = [route for route in routes if route["source"] == "matminer_sets"]
    assert len(routes) == 2
    for route in routes:
        pin, theirs = catalogue["files"][route["files"][0]], published[route["files"][0]]
        assert (pin["url"], pin["sha256"]) == (theirs["url"], theirs["hash"])
        assert {route["formula"], route["value"]} <= set(theirs["columns"])
