"""The ledger: each of the papers' claims, with what our runs say of it."""

from pathlib import Path
from typing import Any

import pandas as pd

from snakemat.reporting import nanotube_runs, verdicts
from snakemat.reporting.labels import listing, reductions
from snakemat.reporting.tables import write_table


def _departures(runs: pd.DataFrame, own_tubes: bool) -> list[str]:
    """How these runs fall short of the paper's own."""
    runs = runs[runs["recipe"] == "paper"]
    if "member" in runs:
        cuts, papers_data = nanotube_runs.reductions(runs), own_tubes
    else:
        cuts, papers_data = reductions(runs), runs["live"].all()
    return cuts if papers_data else [*cuts, "substitute data"]


def judge(claim: dict[str, Any], runs: pd.DataFrame | None, own_tubes: bool) -> dict[str, str]:
    rules, needs = claim["comparisons"], claim.get("needs", "all")
    findings, basis = [verdicts.Finding(verdicts.NOT_RUN, "")], ""
    if runs is not None:
        departures = _departures(runs, own_tubes)
        basis = f"direction only: {', '.join(departures)}" if departures else "as published"
        rules = rules if departures else rules + claim.get("as_published", [])
        if "member" in runs:  # a nanotube network's instances are its seeds
            runs = runs.assign(seed=runs["member"], dataset="tubes")
        else:
            basis += f"; on {listing(runs['database'])}"
        runs = verdicts.select(runs, claim.get("among", {}))
        findings = [verdicts.compare(runs, rule) for rule in rules]
    quantifier = f"{needs} of: " if len(rules) > 1 else ""
    return {
        "study": claim["scores"].partition("/")[0],
        "claim": claim["claim"],
        "paper": claim["paper"],
        "ours": "; ".join(finding.text for finding in findings),
        "rule": quantifier + "; ".join(map(verdicts.describe, rules)),
        "basis": basis,
        "verdict": verdicts.decide([finding.verdict for finding in findings], needs),
    }


def ledger(
    *,
    claims: list[dict],
    names: list[str],
    scores: list[Path],
    own_tubes: bool,
    scale: str,
    **outputs: Path,
) -> None:
    """`scores` holds a file of runs for each of `names`. A claim without one was not run."""
    runs = dict(zip(names, map(pd.read_csv, scores), strict=True))
    table = pd.DataFrame(
        {"id": claim["id"]} | judge(claim, runs.get(claim["scores"]), own_tubes) for claim in claims
    )
    counts = ", ".join(f"{count} {name}" for name, count in table["verdict"].value_counts().items())
    write_table(
        table,
        table[["claim", "verdict", "paper", "ours", "rule", "basis"]].rename(
            columns=str.capitalize
        ),
        f"The papers' claims: {counts}.",
        f"Scale: {scale}. Ours are geometric means, one for each part of the rule, with "
        f"{verdicts.CONFIDENCE:.0%} intervals over seeds on one split of the data. A row judged "
        "by direction only says nothing of the paper's absolute figure.",
        **outputs,
    )
