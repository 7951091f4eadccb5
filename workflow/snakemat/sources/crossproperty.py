"""JARVIS and measured tables, as Gupta et al., Nat. Commun. 12, 6595 (2021) published them."""

from pathlib import Path

import pandas as pd

from snakemat.sources.tidy import read_pairs


def read(train: Path, test: Path) -> pd.DataFrame:
    """Both parts pooled, because the published split has compositions on both sides."""
    return pd.concat([read_pairs(train, "train"), read_pairs(test, "test")])
