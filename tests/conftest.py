import os

import pytest
import yaml
from hypothesis import HealthCheck, settings

from project import ROOT, Project
from snakemat.nanotube.dftb import band_gap
from snakemat.nanotube.geometry import all_tubes, describe_tubes
from snakemat.nanotube.tables import carbon_integrals
from snakemat.sources.pinned import fetch

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# The suite checks the CPU path wherever it runs; `./run benchmark_gpu` checks a GPU.
os.environ["CUDA_VISIBLE_DEVICES"] = ""
SLOW_FILES = ["test_cluster", "test_workflow", "test_peers", "test_own_study", "test_installed"]


def pytest_collection_modifyitems(items):
    """Slow files first, so that no worker is left with one at the end."""
    places = {name: place for place, name in enumerate(SLOW_FILES)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.fixture(scope="session")
def catalogue():
    return yaml.safe_load((ROOT / "config/datasets.yaml").read_bytes())


@pytest.fixture(scope="session")
def mirror(request, catalogue):
    """The pinned wheels, fetched from pip's index once and kept between runs."""
    folder = request.config.cache.mkdir("wheels")
    for name, pin in catalogue["files"].items():
        if "wheel" in pin:
            fetch(
                receipt=folder / name / "receipt.json",
                folder=str(folder / name),
                mirror=None,
                tries=1,
                first_wait=0,
                **{key: pin[key] for key in ("wheel", "sha256", "version")},
            )
    return folder


@pytest.fixture
def project(tmp_path, mirror):
    return Project(tmp_path / "my study", mirror)


@pytest.fixture(scope="session")
def integrals(mirror):
    return carbon_integrals(mirror / "slater_koster/content")


@pytest.fixture(scope="session")
def dftb(integrals):
    tubes = describe_tubes(all_tubes())
    gaps = [band_gap(n, m, integrals) for n, m in tubes[["n", "m"]].to_numpy().tolist()]
    return tubes.assign(gap=gaps)
