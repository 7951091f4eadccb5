"""Keep a user's text from running as a formula when a spreadsheet opens our CSV."""

import pyarrow as pa
import pyarrow.compute as pc


def as_text(cells: pa.Array) -> pa.Array:
    """Lead with an apostrophe what would run."""
    risky = pc.match_substring_regex(cells, r"^\s*[-+=@].")
    number = pc.match_substring_regex(cells, r"^\s*[-+][\d.,]+(?:[eE][-+]?\d+)?\s*$")
    return pc.if_else(pc.and_not(risky, number), pc.binary_join_element_wise("'", cells, ""), cells)
