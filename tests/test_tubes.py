"""The nanotube study's data."""

import numpy as np
import pandas as pd
import pytest

from snakemat.errors import SnakematError
from snakemat.nanotube import sampling
from snakemat.nanotube.dftb import Bands
from snakemat.nanotube.empirical import reference_gap
from snakemat.nanotube.tables import enter_measured, read_tubes

# DFTB+ 25.1 with mio-1-1, no self-consistent charges, on a whole translational cell of each
# unrelaxed tube. In eV.
DFTBPLUS_GAPS = {
    (4, 0): 0.0,
    (5, 0): 0.0,
    (6, 0): 0.104639,
    (7, 0): 1.251544,
    (8, 0): 0.966826,
    (9, 0): 0.130332,
    (10, 0): 0.929282,
    (11, 0): 0.733863,
    (12, 0): 0.077899,
    (15, 0): 0.05107,
    (5, 5): 3.4e-05,
    (10, 10): 2e-05,
    (4, 1): 0.0,
    (4, 2): 0.739213,
    (8, 2): 0.112461,
    (6, 3): 0.103953,
    (8, 4): 0.880504,
    (6, 5): 0.960506,
}


@pytest.fixture
def accurate(tmp_path):
    enter_measured(table=tmp_path / "accurate.csv")
    return pd.read_csv(tmp_path / "accurate.csv")


def test_gaps_agree_with_dftbplus(dftb):
    gaps = dftb.set_index(["n", "m"])["gap"]
    assert len(gaps) == 851
    assert {tube: gaps[tube] for tube in DFTBPLUS_GAPS} == pytest.approx(DFTBPLUS_GAPS, abs=1e-4)


@pytest.mark.parametrize(("n", "m"), [(5, 1), (7, 2), (13, 12), (24, 18), (37, 5), (40, 39)])
def test_the_search_misses_no_band_edge_that_a_dense_scan_finds(dftb, integrals, n, m):
    along = np.linspace(0, 1, 3000, endpoint=False)
    k = np.array([((line - m * k2) / n, k2) for line in range(n) for k2 in along])
    edges = Bands(n, m, integrals).edges(k)
    scanned = max(0, edges[:, 1].min() - edges[:, 0].max())
    assert -1e-5 <= scanned - dftb.set_index(["n", "m"])["gap"][n, m] < 0.01


def test_reference_follows_the_measurements_and_the_families(accurate):
    assert accurate["family"].value_counts().to_dict() == {"semiconducting": 33, "armchair": 5}
    formula = reference_gap(accurate["n"].to_numpy(), accurate["m"].to_numpy())
    np.testing.assert_allclose(formula, accurate["gap"], atol=0.005)
    thin, curved = reference_gap(np.array([5, 9]), np.array([0, 0]))
    assert np.isnan(thin)
    assert curved == pytest.approx(0.079, abs=5e-4)


def test_the_split_is_the_papers(dftb):
    rows = sampling.split_dftb(dftb, 0)
    assert ((rows["part"] == "test").sum(), rows["draws"].sum()) == (259, 1024)
    assert ((rows["draws"] > 0) == (rows["part"] == "train")).all()
    assert 80 < (rows["part"] == "validation").sum() < 130


def test_thick_accurate_tubes_are_oversampled(accurate):
    train = sampling.split_accurate(accurate, 0).query("part == 'train'")
    assert train["draws"].sum() == round(len(train) * 342 / 137)
    assert np.average(train["diameter"], weights=train["draws"]) > train["diameter"].mean() + 0.02


def test_non_periodic_points_spare_the_test_rows(dftb):
    clean = sampling.split_dftb(dftb, 0)
    changed = sampling.break_period(clean, 10, 0)["target"] != clean["target"]
    assert changed.sum() == 59
    assert not changed[clean["part"] == "test"].any()


def test_mirrored_and_repeated_tubes_are_one_tube(tmp_path, caplog):
    (tmp_path / "t.csv").write_text("N;M;Gap (eV)\n6;5;1,2\n5;6;1,3\n6,0;5;1,7\n0;9;0\n")
    assert read_tubes(tmp_path / "t.csv").to_numpy().tolist() == [[6, 5, 1.3], [9, 0, 0]]
    assert "line 3 repeats a tube" in caplog.text


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("6.5,5,1", "whole numbers"),
        (",5,1", "whole numbers"),
        ("6,-1,1", "cannot be negative"),
        ("0,0,1", "no tube"),
        ("6,4,-0.1", "the gap must be"),
        ("6,4,na", "the gap must be"),
    ],
)
def test_a_bad_tube_is_named(tmp_path, row, cause):
    (tmp_path / "t.csv").write_text(f"n,m,gap\n6,5,1.2\n{row}\n")
    with pytest.raises(SnakematError, match=f"line 3: .*{cause}"):
        read_tubes(tmp_path / "t.csv")
