"""matminer's data sets, from the addresses and checksums that it publishes.

Its own loader has no time-out, and trusts whatever a failed download left behind.
"""

import gzip
import json
from pathlib import Path

import pandas as pd

from snakemat.sources.pages import number


def read(download: Path, *, formula: str, value: str) -> pd.DataFrame:
    stored = json.loads(gzip.decompress(download.read_bytes()))
    table = pd.DataFrame(stored["data"], columns=stored["columns"])
    columns = {"formula": table[formula], "value": table[value].map(number)}
    return pd.DataFrame({"id": map(str, stored["index"]), **columns})
