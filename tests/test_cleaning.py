import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakemat.composition.cleaning import assign_splits, clean
from snakemat.composition.splitting import hold_out_groups, split

nan = np.nan


def cleaned(*rows):
    tidy = pd.DataFrame(rows, columns=["formula", "value", "energy"])
    return clean(tidy, bounds=[-5, 9], energy_bounds=[-20, None])


def test_the_lowest_physical_energy_stands_for_a_composition_however_spelt():
    table = cleaned(
        ("Fe2O3", 1.0, -1.0),
        ("O6Fe4", 2.0, -1.5),
        ("Fe0.4O0.6", 3.0, -198.0),
        ("(FeO1.5)2", -6.0, -2.0),
        ("Fe2O3", nan, -3.0),
        ("Fe2O3", 4.0, nan),
        ("FeO", 5.0, -1.0),
        ("Fe?", 1.0, -1.0),
        ("PoO2", 1.0, -1.0),
    )
    assert table["reason"].tolist() == [
        *("repeated", "", "non-physical", "non-physical", "no value", "repeated"),
        *("", "unreadable", "other element"),
    ]
    assert table.loc[table["reason"] == "", "target"].tolist() == [2.0, 5.0]


def test_an_energy_that_is_the_value_has_only_the_values_bounds():
    tidy = pd.DataFrame({"formula": ["W", "Mo"], "value": [-13.0, 1.0], "energy": -13.0})
    assert clean(tidy, [-20, 5], energy_bounds=[-6, 5])["reason"].tolist() == ["", "non-physical"]


def test_without_energies_the_median_of_the_physical_values_is_kept():
    table = cleaned(*(("NaN", value, nan) for value in (8.0, 1.0, 2.0, 99.0)))
    assert table.loc[table["reason"] == "", "target"].tolist() == [2.0]


@given(st.lists(st.integers(1, 400), min_size=1, max_size=6), st.integers(0, 100))
def test_split_is_81_9_10_in_every_stratum(sizes, seed):
    strata = np.repeat(np.arange(len(sizes) + 2), [*sizes, 1, 20])
    parts = split(strata, seed)
    assert (parts == "test").sum() == round(len(strata) / 10)
    for stratum in np.unique(strata):
        own = parts[strata == stratum]
        for part, share in (("train", 0.81), ("validation", 0.09), ("test", 0.10)):
            assert (own == part).sum() == pytest.approx(share * len(own), abs=2.5)
    np.testing.assert_array_equal(parts, split(strata, seed))


def test_split_follows_its_seed_and_keeps_given_test_rows():
    strata = np.arange(500) % 3
    assert (split(strata, 0) != split(strata, 1)).any()
    given_rows = np.arange(500) < 100
    parts = split(strata, 0, given_rows)
    np.testing.assert_array_equal(parts == "test", given_rows)
    assert (parts == "validation").sum() == 40


@given(st.lists(st.integers(0, 40), min_size=1, max_size=200), st.integers(0, 100))
def test_no_group_is_on_both_sides(groups, seed):
    groups = np.array(groups)
    held = hold_out_groups(groups, groups % 3, seed)
    assert held.any()
    assert not set(groups[held]) & set(groups[~held])


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Fe", "Ni", "Al", "K"]),
            st.sampled_from("OSF"),
            *[st.integers(1, 4)] * 2,
        ),
        min_size=1,
        max_size=80,
    ),
    st.sampled_from(["group", "system"]),
    st.integers(0, 100),
)
def test_no_spelling_of_a_composition_or_system_is_in_two_splits(compounds, unit, seed):
    formulas = [f"{a}{i}{b}{j}" if i % 2 else f"({b}{j}{a}{i})3" for a, b, i, j in compounds]
    tidy = pd.DataFrame({"formula": formulas, "value": 1.0, "energy": nan})
    kept = clean(tidy, [None, None], [None, None], keep_repeats=True)
    assert (kept["reason"] == "").all()
    units = [(a, b, i / j if unit == "group" else 0) for a, b, i, j in compounds]
    assert len(set(zip(units, assign_splits(kept, unit, seed), strict=True))) == len(set(units))
