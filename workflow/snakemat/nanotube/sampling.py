"""Which tubes train, validate and test, and how often the paper's upsampling draws each."""

from pathlib import Path

import numpy as np
import pandas as pd

from snakemat.nanotube.empirical import reference_gap
from snakemat.nanotube.geometry import diameter

TRAINING_SHARE = 592 / 851
DFTB_UPSAMPLING = 1024 / 592
ACCURATE_UPSAMPLING = 342 / 137
REDUCED_RANGE_NM = float(diameter(np.array(40), np.array(0)))


def split_dftb(tubes: pd.DataFrame, seed: int) -> pd.DataFrame:
    """The paper's 70:30 split. The training rows that upsampling never drew are for validation."""
    random = np.random.default_rng(seed)
    pool = random.permutation(len(tubes))[: round(TRAINING_SHARE * len(tubes))]
    drawn = random.choice(pool[1:], round(DFTB_UPSAMPLING * len(pool)))  # leaves one, at least
    draws = np.bincount(drawn, minlength=len(tubes))
    part = np.select(
        [draws > 0, np.isin(np.arange(len(tubes)), pool)], ["train", "validation"], "test"
    )
    return tubes.rename(columns={"gap": "target"}).assign(part=part, draws=draws)


def split_accurate(tubes: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A fifth validates. Each other tube is drawn once, and the thick ones more often."""
    random = np.random.default_rng(seed)
    train = random.permutation(len(tubes))[round(len(tubes) / 5) :]
    rank = tubes["diameter"].iloc[train].rank().to_numpy()
    extra = random.choice(train, round((ACCURATE_UPSAMPLING - 1) * len(train)), p=rank / rank.sum())
    draws = np.bincount(np.concatenate([train, extra]), minlength=len(tubes))
    part = np.where(draws > 0, "train", "validation")
    return tubes.rename(columns={"gap": "target"}).assign(part=part, draws=draws)


def break_period(rows: pd.DataFrame, percent: int, seed: int) -> pd.DataFrame:
    """Give some rows, but no test row, the gap of the nearest tube of the opposite kind."""
    own = np.flatnonzero(rows["part"] != "test")
    wrong = np.random.default_rng([seed, 1]).permutation(own)[: round(len(own) * percent / 100)]
    n, m, target = (rows[name].to_numpy() for name in ("n", "m", "target"))
    kind = (n - m) % 3 == 0
    distance = np.hypot(n[wrong, None] - n[own], m[wrong, None] - m[own])
    nearest = np.where(kind[wrong, None] != kind[own], distance, np.inf).argmin(axis=1)
    changed = target.copy()
    changed[wrong] = target[own[nearest]]
    return rows.assign(target=changed)


def write_dftb_rows(*, dftb: Path, rows: Path, seed: int) -> None:
    split_dftb(pd.read_csv(dftb), seed).to_csv(rows, index=False)


def write_transfer_rows(*, dftb: Path, accurate: Path, rows: Path, seed: int) -> None:
    """The accurate tubes, then every DFTB tube as a test row, with the empirical gap as target."""
    cheap = pd.read_csv(dftb).rename(columns={"gap": "dftb"})
    known = split_accurate(pd.read_csv(accurate), seed)
    known = known.merge(cheap[["n", "m", "dftb"]], how="left", on=["n", "m"])
    reference = reference_gap(cheap["n"].to_numpy(), cheap["m"].to_numpy())
    extended = cheap.assign(target=reference, part="test", draws=0)
    pd.concat([known, extended]).to_csv(rows, index=False)
