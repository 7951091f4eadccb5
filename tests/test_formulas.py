import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pymatgen.core import Composition, Element

from snakemat.composition.elements import PAPER_SYMBOLS, SYMBOLS
from snakemat.composition.formulas import parse_formulas
from snakemat.composition.notation import UnreadableFormulaError, read_formula


def amounts(formula):
    parsed = parse_formulas([formula])
    assert parsed.notes[0] == ""
    return {SYMBOLS[e]: amount for e, amount in zip(parsed.elements, parsed.amounts, strict=True)}


def test_element_lists():
    assert [Element(symbol).Z for symbol in SYMBOLS] == list(range(1, 119))
    assert (len(PAPER_SYMBOLS), PAPER_SYMBOLS[-1]) == (86, "Pu")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("NaN", "Na1N1"),
        (" Ti1 O2 ", "TiO2"),
        ("Li0.5 Co1 O2 F", "Li0.5CoO2F"),
        ("C O", "CO"),
        ("CH3COOH", "C2H4O2"),
        ("Al₂(SO₄)₃", "Al2S3O12"),
        ("Bi$_2$Te$_{3}$", "Bi2Te3"),
        ("Si<sub>3</sub>N<sub>4</sub>", "Si3N4"),
        ("[Co(NH3)6]Cl3", "CoN6H18Cl3"),
        ("MgSO4·7H2O", "MgS1O11H14"),
        ("CaSO4 * 0.5H2O", "CaS1O4.5H1"),
        ("2CaSO4·H2O", "Ca2S2O9H2"),
        ("Na2CO3.H2O", "Na2CO4H2"),
        ("3Al2O3•2SiO2", "Al6Si2O13"),
        ("LiD", "LiH"),
        ("DyD2", "DyH2"),
        ("La@C82", "LaC82"),
        ("Si0.99999B1e-5", "Si0.99999B0.00001"),
        ("Fe.5Ni.5", "Fe0.5Ni0.5"),
        ("Li0,5CoO2", "Li0.5CoO2"),
        ("LiNi1/4Mn3/4O2", "LiNi0.25Mn0.75O2"),
        ("La1Sr0MnO3", "LaMnO3"),
        ("YBa2Cu3O6.95", "Y1Ba2Cu3O6.95"),
        ("Ca0.5H2O", "H2O1Ca0.5"),
        ("H2O (l)", "H2O"),
        ("γ-Al2O3", "Al2O3"),
        ("beta-Ga2O3", "Ga2O3"),
        ("h-BN", "BN"),
        ("4H-SiC", "SiC"),
        ("0.9PbTiO3–0.1Pb(Mg0.5W0.5)O3", "PbTi0.9Mg0.05W0.05O3"),
    ],
)
def test_readable_formulas(written, meant):
    assert amounts(written) == pytest.approx(Composition(meant).get_el_amt_dict())


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("MgSO4.7H2O", "hydrate or a decimal"),
        ("NaCl.2H2O", "hydrate or a decimal"),
        ("CaSO4.0.5H2O", "hydrate or a decimal"),
        ("Al2(SO4)3.18H2O", "hydrate or a decimal"),
        ("Al2O3.2SiO2", "hydrate or a decimal"),
        ("Ga1-xAlxAs", "x is not a number"),
        ("WOx", "x is not a number"),
        ("CeO2-δ", "δ is not a number"),
        ("LnCl3", "Ln is not an element"),
        ("TIO2", "T is not an element"),
        ("nacl", "capitals"),
        ("Mg(OH", "unclosed bracket"),
        ("MgOH)2", "never opened"),
        ("Mg()2", "unexpected"),
        ("Al-4Cu", "weight per cent"),
        ("60Sn-40Pb", "weight per cent"),
        ("ZrO2-Y2O3", "proportion"),
        ("Fe3+", "charge"),
        ("Cu(II)O", "Roman numeral"),
        ("Ti02", "mistyped O"),
        ("CuSO4 5H2O", "space"),
        ("ZnO:Al", "unexpected ':'"),
        ("(Mg,Fe)O", "unexpected ','"),
        ("O0.0", "no atoms"),
        ("Ti1e999O", "not finite"),
        ("((H1e200)1e200)", "not finite"),
        ("", "no formula"),
        ("42", "unexpected"),
        pytest.param("CH" * 50_000, "longer than", id="long"),
        pytest.param("(" * 400 + "H" + ")" * 400, "nested", id="deep"),
    ],
)
def test_refused_formulas_say_why_and_spare_their_neighbours(written, reason):
    parsed = parse_formulas(["NaCl", written, "Fe2O3"])
    assert reason in parsed.notes[1]
    assert parsed.sizes.tolist() == [2, 0, 2]


@given(
    st.dictionaries(st.sampled_from(SYMBOLS), st.integers(1, 128), min_size=1, max_size=6),
    st.sampled_from([0.1, 0.37, 3, 12.5]),
    st.randoms(),
)
def test_reordering_scaling_and_nesting_change_nothing(counts, factor, random):
    def spell(items, scale=1):
        return "".join(f"{symbol}{count * scale:.10g}" for symbol, count in items)

    items = list(counts.items())
    shuffled = random.sample(items, len(items))
    spellings = [
        spell(items),
        spell(shuffled),
        f"[{spell(items[:1])}({spell(items[1:] + items, 1)})]{factor}",
        " ".join(f"({spell([item], factor)})" for item in shuffled),
    ]
    parsed = parse_formulas([*spellings, spell(items) + ("Og" if "Og" not in counts else "H")])
    groups = parsed.groups()
    assert len(set(groups[:4])) == 1
    assert groups[4] != groups[0] or list(counts) == ["H"]
    fractions = parsed.take(np.arange(4)).fractions.reshape(4, -1)
    np.testing.assert_allclose(fractions, fractions[[0] * 4], rtol=1e-9)


@given(st.text("FeOHCaD0123.e-+()[]·,/ x_${}", max_size=14))
def test_any_text_gives_atoms_or_a_reason(text):
    parsed = parse_formulas([text])
    assert (parsed.sizes[0] > 0) == (parsed.notes[0] == "")
    assert np.all(np.isfinite(parsed.fractions) & (parsed.amounts > 0))


@given(
    st.lists(st.sampled_from([*"FeOHCN .015", "H2O", "NH3", "Fe", "O4"]), max_size=9).map("".join)
)
@example("Ca0.5 H2O")
@example("Mg S O4.7 H2 O")
def test_the_quick_reading_of_plain_formulas_agrees_with_the_careful_one(text):
    try:
        careful = read_formula(text)
    except UnreadableFormulaError as error:
        careful = str(error)
    note = parse_formulas([text]).notes[0]
    assert (note or pytest.approx(amounts(text))) == careful


def test_a_trace_of_dopant_is_another_composition():
    assert len(set(parse_formulas(["Si", "Si1B0.0000001", "Si1B0.001"]).groups())) == 3
