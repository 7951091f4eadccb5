import numpy as np
import pytest
from matminer.featurizers.composition import ElementFraction
from pymatgen.core import Composition

from snakemat.benchmarks.features import matminer_featurizer
from snakemat.composition.elements import PAPER_SYMBOLS, SYMBOLS
from snakemat.composition.features import NAMES, featurize, obstacles
from snakemat.composition.formulas import parse_formulas
from snakemat.sources import crabnet


def random_formulas(symbols):
    random = np.random.default_rng(0)
    return [
        "".join(
            f"{symbol} {random.choice([1, 1, 2, 3, 0.5, 0.125, 0.33])} "
            for symbol in random.choice(symbols, size, replace=False)
        )
        for size in [2, 3, 4, 5, 8, 13] * 15
    ]


@pytest.fixture(scope="module")
def real_formulas(mirror):
    table = crabnet.read(mirror / "crabnet/content", task="mp_e_hull")
    return table["formula"].sample(300, random_state=0).tolist()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_attributes_equal_matminers(real_formulas):
    formulas = [*real_formulas, *SYMBOLS, *random_formulas(SYMBOLS), "Fe0.4O0.6", "Fe3O4", "NaN"]
    oracle = matminer_featurizer()
    expected = np.array([oracle.featurize(Composition(formula)) for formula in formulas], float)
    assert NAMES["magpie"] == oracle.feature_labels()
    assert 0.1 < expected[:, NAMES["magpie"].index("compound possible")].mean() < 0.9
    ours = featurize(parse_formulas(formulas), "magpie")
    np.testing.assert_allclose(ours, expected, rtol=1e-11, atol=1e-11)


def test_fractions_equal_matminers():
    formulas, oracle = random_formulas(PAPER_SYMBOLS), ElementFraction()
    columns = [oracle.feature_labels().index(symbol) for symbol in NAMES["fractions"]]
    expected = np.array([oracle.featurize(Composition(formula)) for formula in formulas])
    np.testing.assert_allclose(
        featurize(parse_formulas(formulas), "fractions"), expected[:, columns]
    )


@pytest.mark.parametrize(
    ("features", "formula", "reason"),
    [
        ("fractions", "RaCl2", "Ra is not among"),
        ("magpie", "".join(SYMBOLS[:100]), "combinations of oxidation states"),
        ("magpie", "Qq", "not an element"),
    ],
)
def test_a_row_without_features_is_empty_and_says_why(features, formula, reason):
    compositions = parse_formulas([formula, "NaCl"])
    values = featurize(compositions, features)
    assert reason in obstacles(compositions, features)[0]
    assert np.isnan(values[0]).all()
    assert np.isfinite(values[1]).all()
