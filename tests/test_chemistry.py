"""What the set network is told about charges and counts."""

import itertools

import numpy as np
import pytest
import torch
from pymatgen.core import Composition, Element

from snakemat.composition import charges
from snakemat.composition.counting import Counting
from snakemat.composition.descriptors import oxidation_priors
from snakemat.composition.elements import OXIDATION_STATES, SYMBOLS, VALENCES
from snakemat.composition.features import network_inputs
from snakemat.composition.formulas import parse_formulas
from snakemat.composition.packing import Packing

PRIORS = oxidation_priors()
BALANCE = charges.ChargeBalance(torch.tensor(PRIORS))


def packed(*formulas):
    return Packing(torch.tensor(network_inputs(parse_formulas(formulas), "elements")))


@pytest.mark.parametrize("formula", ["NaCl", "NaCl2", "Fe3O4", "LiFePO4", "La1.85Sr0.15CuO4"])
def test_charge_balance_equals_trying_every_state(formula):
    packing = packed("Cu3Au", formula)
    own = packing.rows == 1
    priors, fractions = PRIORS[packing.elements[own]], packing.fractions[own].numpy()
    choices = np.array([*itertools.product(*map(np.flatnonzero, priors))])
    states = np.array(OXIDATION_STATES)[choices]
    weights = np.take_along_axis(priors.T, choices, axis=0).prod(axis=1)
    weights *= np.exp(-((states @ fractions / charges.TOLERANCE) ** 2) / 2)

    neutral, state = (values[own].numpy() for values in BALANCE.posterior(packing))
    np.testing.assert_allclose(neutral, weights.sum(), atol=0.003)
    if weights.sum() > 0.1:
        np.testing.assert_allclose(state, weights @ states / weights.sum(), atol=0.1)


@pytest.mark.parametrize("formula", ["Fe2O3", "FeO", "LiFePO4", "BaTiO3", "GaN"])
def test_the_likeliest_states_are_pymatgens(formula):
    packing = packed(formula)
    states = BALANCE.posterior(packing)[1].round().tolist()
    tokens = zip(packing.elements, states, packing.present, strict=True)
    found = {SYMBOLS[element]: state for element, state, present in tokens if present}
    assert found == Composition(formula).oxi_state_guesses()[0]


def test_valences_follow_the_groups():
    groups = [Element(symbol).group for symbol in SYMBOLS]
    assert VALENCES[2:] == [group - 10 if group > 12 else group for group in groups[2:]]


@pytest.mark.parametrize("formula", ["Fe", "Fe4O6", "CuSO4", "NO", "Bi17W3O34"])
def test_the_formula_unit_is_the_reduced_one(formula):
    reduced = Composition(formula).reduced_composition
    unit, parity = Counting().formula_unit(packed(formula))
    assert unit.sum() == pytest.approx(1, abs=1e-4) == unit[0, int(reduced.num_atoms) - 1]
    assert (unit * parity).sum() == pytest.approx((-1) ** reduced.total_electrons, abs=1e-4)


@pytest.mark.parametrize("part", [BALANCE, Counting()])
def test_a_trace_leaves_the_hosts_inputs_alone(part):
    host, doped = (part(packed(formula))[:2] for formula in ("TiO2", "Ti0.9999Nb0.0001O2"))
    np.testing.assert_allclose(doped, host, atol=0.02)
