"""Each rule gives another verdict on other numbers."""

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats

from project import ROOT
from snakemat.reporting import verdicts
from snakemat.reporting.claims import judge

CLAIMS = yaml.safe_load((ROOT / "config/claims.yaml").read_bytes())["claims"]
SCORES = ["validation_mae", "test_mae", "test_max", "known_max", "test_p50", "test_p90", "steps"]


def runs_for(claim, seeds=3, **changes):
    """Every kind of run that the claim could ask for, under the paper's own protocol."""
    if claim["scores"].startswith("nanotube"):
        kinds = {"model": ["relu", "snake", "sine", "both", "ml", "trl", "phys", "range"]}
        kinds |= {"width": [16, 64], "nonperiodic": [0, 10], "member": range(seeds)}
        facts = {"selection": "validation", "relu_width": 64, "epochs": 2e7, "members": 50}
    else:
        kinds = {
            "model": ["ibrnet", "brnet", "bnet", "irnet", "elemnet", "roost", "crabnet", "modnet"]
        }
        kinds |= {
            "stop_after": [10, 50, 100],
            "features": ["fractions", "magpie"],
            "seed": range(seeds),
        }
        facts = {"dataset": "d", "subsampled": False, "max_epochs": 3000, "live": True}
        facts |= {"database": "D"}
    runs = pd.MultiIndex.from_product(kinds.values(), names=kinds).to_frame(index=False)
    return runs.assign(recipe="paper", **facts | dict.fromkeys(SCORES, 0.001) | changes)


def tilted(claim, factor, noise=0.0, **changes):
    """Runs whose numbers lean towards the claim by `factor`."""
    runs = runs_for(claim, **changes)
    wobble = np.exp(noise * (runs.get("member", runs.get("seed")) - 1))
    for rule in claim["comparisons"]:
        lean = (1 / factor if "below" in rule else factor) * wobble
        among = verdicts.select(runs, claim.get("among", {}))
        if "over" in rule:
            rows = verdicts.select(among, rule["over"]).index
            runs.loc[rows, rule.get("over_score", rule["score"])] = 0.01 / lean
        rows = verdicts.select(among, rule["of"]).index
        runs.loc[rows, rule["score"]] = 0.01 * lean
    return runs


def test_the_ledger_has_both_papers_claims():
    studies = [claim["scores"].split("/")[0] for claim in CLAIMS.values()]
    assert (studies.count("composition"), studies.count("nanotube")) == (8, 10)


@pytest.mark.parametrize("claim", CLAIMS.values(), ids=CLAIMS)
def test_every_claim_can_get_every_verdict(claim):
    def verdict(runs):
        return judge(claim, runs, own_tubes=True)["verdict"]

    assert verdict(tilted(claim, 10)) == "reproduced"
    assert verdict(tilted(claim, 0.1)) == "not reproduced"
    assert verdict(tilted(claim, 10, noise=3)) == "inconclusive"
    assert verdict(tilted(claim, 10, seeds=2)) == "inconclusive"
    assert verdict(None) == "not run"


@pytest.mark.parametrize("departure", [{"epochs": 6000}, {"members": 3}, {"own_tubes": False}])
def test_an_absolute_figure_is_refuted_only_under_the_papers_protocol(departure):
    claim, own_tubes = CLAIMS["transfer"], departure.pop("own_tubes", True)
    runs = tilted(claim, 10).eval("test_max = 1000 * test_max")
    assert judge(claim, runs, True)["verdict"] == "not reproduced"
    reduced = judge(claim, runs.assign(**departure), own_tubes)
    assert reduced["verdict"] == "reproduced"
    assert reduced["basis"].startswith("direction only")


def test_the_basis_gives_every_length_of_training():
    claim = CLAIMS["transfer"]
    runs = tilted(claim, 10)
    runs["epochs"] = np.where(runs["model"] == "trl", 1000, 5000)
    assert "1,000 or 5,000 of the paper's 20,000,000 epochs" in judge(claim, runs, True)["basis"]


def test_the_interval_is_that_of_a_paired_t_test():
    ours, theirs = np.array([1.0, 2.1, 3.9, 8.2]), np.array([1.2, 2.3, 4.6, 9.0])
    runs = pd.DataFrame({"model": [*"aaaabbbb"], "seed": [*range(4)] * 2, "e": [*ours, *theirs]})
    rule = {"score": "e", "of": {"model": "a"}, "over": {"model": "b"}, "below": 1}
    low, high = np.exp(stats.ttest_rel(np.log(ours), np.log(theirs)).confidence_interval())
    found = verdicts.compare(runs.assign(dataset="d"), rule)
    assert found.verdict == "reproduced"
    assert found.text.endswith(f"({low:.3f} to {high:.3f})")


def test_most_is_a_majority():
    yes, no, unsure = "reproduced", "not reproduced", "inconclusive"
    cases = {(yes, yes, no): yes, (yes, no, no): no, (yes, no, unsure): unsure}
    assert {case: verdicts.decide(list(case), "most") for case in cases} == cases
    assert verdicts.decide([yes, yes, no], "all") == no
