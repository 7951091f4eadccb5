"""The rules that decide a claim from the scores of its runs."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from snakemat.reporting.tables import figures

REPRODUCED, REFUTED, OPEN, NOT_RUN = "reproduced", "not reproduced", "inconclusive", "not run"
FEWEST_SEEDS = 3
CONFIDENCE = 0.95
_SUMMARIES = {"mean": "mean", "best": "min", "worst": "max"}
_PLACES = {"lowest": 0.0, "middle": 0.5, "highest": 1.0}

Rule = dict[str, Any]


class Finding(NamedTuple):
    verdict: str
    text: str


def select(runs: pd.DataFrame, wanted: Rule) -> pd.DataFrame:
    for column, value in wanted.items():
        if value in _PLACES and len(values := np.unique(runs[column].dropna())):
            value = values[int(_PLACES[value] * (len(values) - 1))]
        runs = runs[runs[column] == value]
    return runs


def _by_seed(runs: pd.DataFrame, rule: Rule) -> pd.Series:
    """Each seed's logarithm of the score, or of the ratio of two scores."""

    def logs(side: str, score: str, summary: str) -> pd.Series:
        own = select(runs, rule[side]).dropna(subset=score)
        values = np.log(own[score].astype(float).clip(lower=1e-300))
        return values.groupby([own["seed"], own["dataset"]]).agg(summary)

    summary = _SUMMARIES[rule.get("summary", "mean")]
    values = logs("of", rule["score"], summary)
    if "over" in rule:
        values = (values - logs("over", rule.get("over_score") or rule["score"], summary)).dropna()
    return values.groupby(level=0).agg(summary)


def describe(rule: Rule) -> str:
    def side(name: str) -> str:
        return ", ".join(v if k == "model" else f"{k} {v}" for k, v in rule[name].items())

    text = f"{rule['summary']} " if "summary" in rule else ""
    text += f"{rule['score']} of {side('of')}"
    if "over" in rule:
        text += f" / {rule.get('over_score', 'that')} of {side('over')}"
    return f"{text} < {rule['below']}" if "below" in rule else f"{text} > {rule['above']}"


def compare(runs: pd.DataFrame, rule: Rule) -> Finding:
    """It holds, or fails, if the whole of Student's interval over seeds is on one side."""
    values = _by_seed(runs, rule)
    if values.empty:
        return Finding(NOT_RUN, "not run")
    centre = figures(np.exp(values.mean()))
    if len(values) < FEWEST_SEEDS:
        return Finding(OPEN, f"{centre} (only {len(values)} of {FEWEST_SEEDS} seeds)")
    reach = stats.t.ppf((1 + CONFIDENCE) / 2, len(values) - 1) * values.sem()
    low, high = np.exp(values.mean() + np.array([-reach, reach]))
    bound = rule.get("below", rule.get("above"))
    holds, fails = (high < bound, low >= bound) if "below" in rule else (low > bound, high <= bound)
    verdict = REPRODUCED if holds else REFUTED if fails else OPEN
    return Finding(verdict, f"{centre} ({figures(low)} to {figures(high)})")


def decide(verdicts: list[str], needs: str) -> str:
    """`needs` says whether `all` of the comparisons must hold, or `most`."""
    needed = len(verdicts) if needs == "all" else len(verdicts) // 2 + 1
    if set(verdicts) == {NOT_RUN}:
        return NOT_RUN
    if verdicts.count(REPRODUCED) >= needed:
        return REPRODUCED
    return REFUTED if verdicts.count(REFUTED) > len(verdicts) - needed else OPEN
