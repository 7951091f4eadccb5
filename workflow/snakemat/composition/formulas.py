"""Many formulas at once, as packed arrays of elements and amounts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from snakemat.composition.elements import PAPER_COLUMN, SYMBOLS
from snakemat.composition.notation import (
    AMBIGUOUS_STOP,
    MAX_LENGTH,
    UnreadableFormulaError,
    read_formula,
)

# Symbols and positive amounts only, as nearly all database rows are.
_AMOUNT = r"[1-9][0-9]{0,8}(?:\.[0-9]+)?|0\.0{0,6}[1-9][0-9]*"
_ENTRY = rf"(?:{'|'.join(SYMBOLS)})(?:{_AMOUNT})?"
_PLAIN = rf"^(?:{_ENTRY})+$"
_SPACED = rf"^(?: ?{_ENTRY})+$"  # also as pymatgen writes them: Fe2 O3
# Fractions that agree to six places are one composition. No simple ratio lies on this rounding
# boundary, as 1/128 would on 0.5, so rounding noise cannot tell two spellings apart.
_KEY_RESOLUTION = 1_000_000
_KEY_BOUNDARY = 2**0.5 - 1


def _numbered(keys: pa.Array) -> np.ndarray:
    return pc.rank(keys, tiebreaker="dense").to_numpy().astype(np.int64) - 1


@dataclass(frozen=True)
class Compositions:
    """Row i owns the entries from offsets[i] to offsets[i + 1], in order of atomic number.

    A row that could not be read has no entries, and its reason in `notes`.
    """

    offsets: np.ndarray
    elements: np.ndarray  # positions in SYMBOLS
    amounts: np.ndarray
    notes: np.ndarray

    def __len__(self) -> int:
        return len(self.notes)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def rows(self) -> np.ndarray:
        """The row of each entry."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def fractions(self) -> np.ndarray:
        return self.amounts / np.bincount(self.rows, self.amounts, len(self))[self.rows]

    def take(self, rows: np.ndarray) -> "Compositions":
        sizes = self.sizes[rows]
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        entries = np.repeat(self.offsets[:-1][rows] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return Compositions(
            offsets, self.elements[entries], self.amounts[entries], self.notes[rows]
        )

    def _keys(self, resolution: int) -> pa.Array:
        levels = (self.fractions * resolution + _KEY_BOUNDARY).astype(np.uint32)
        codes = (self.elements.astype(np.uint32) << 24 | levels).astype(">u4")
        buffers = [None, pa.py_buffer(self.offsets.astype(np.int64) * 4), pa.py_buffer(codes)]
        return pa.Array.from_buffers(pa.large_binary(), len(self), buffers)

    def keys(self) -> pa.Array:
        """Bytes that are equal for one composition, whatever its spelling."""
        return self._keys(_KEY_RESOLUTION)

    def groups(self) -> np.ndarray:
        """A number per composition, whatever the order of the rows."""
        return _numbered(self.keys())

    def systems(self) -> np.ndarray:
        """A number per set of elements."""
        return _numbered(self._keys(resolution=0))

    def first_of(self, flagged: np.ndarray) -> np.ndarray:
        """Each row's first element among those flagged, as a symbol, or "" if it has none."""
        symbols = np.full(len(self), "", object)
        entries = np.flatnonzero(flagged[self.elements])[::-1]
        symbols[self.rows[entries]] = np.array(SYMBOLS, object)[self.elements[entries]]
        return symbols

    def outside_paper(self) -> np.ndarray:
        return self.first_of(PAPER_COLUMN < 0)


def _rewrite(formula: str) -> tuple[str, str]:
    """The formula as symbols and amounts alone, and an empty note; or nothing, and the reason."""
    try:
        amounts = read_formula(formula)
    except UnreadableFormulaError as error:
        return "", str(error)
    return "".join(f"{symbol}{amount!r}" for symbol, amount in amounts.items()), ""


def plain_formulas(formulas: Iterable[str]) -> list[str]:
    """Readable formulas, spelt so that anybody's parser reads them as we do."""
    plain, ambiguous = re.compile(_PLAIN), re.compile(AMBIGUOUS_STOP)
    return [
        formula
        if plain.match(formula) and not ambiguous.search(formula)
        else "".join(
            symbol + np.format_float_positional(amount, trim="-")
            for symbol, amount in read_formula(formula).items()
        )
        for formula in formulas
    ]


def parse_formulas(formulas: Iterable[str] | pa.Array) -> Compositions:
    texts = formulas if isinstance(formulas, pa.Array) else pa.array(formulas, pa.string())
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.combine_chunks()
    distinct = pc.dictionary_encode(texts.cast(pa.string()).fill_null(""))
    texts = distinct.dictionary

    unusual = pc.or_(
        pc.or_(
            pc.invert(pc.match_substring_regex(texts, _SPACED)),
            pc.match_substring_regex(texts, AMBIGUOUS_STOP),
        ),
        pc.greater(pc.binary_length(texts), MAX_LENGTH),
    )
    rewritten = [_rewrite(text) for text in texts.filter(unusual).to_pylist()]
    notes = np.full(len(texts), "", object)
    notes[unusual.to_numpy(zero_copy_only=False)] = [note for _, note in rewritten]
    plain = pa.array([text for text, _ in rewritten], pa.string())
    texts = pc.replace_with_mask(texts, unusual, plain)

    # "Fe2O" becomes "Fe 02 O 0": a lone 0 stands for the amount that was left out.
    spaced = pc.replace_substring_regex(texts, " ?([A-Z][a-z]?)", r" \1 0")
    words = pc.list_slice(pc.split_pattern(spaced, " "), 1)
    rows = pc.list_parent_indices(words).to_numpy()[::2]
    tokens = words.flatten()
    elements = pc.index_in(tokens[::2], pa.array(SYMBOLS)).to_numpy()
    amounts = tokens[1::2].cast(pa.float64()).to_numpy()

    entries, merged = np.unique(rows * len(SYMBOLS) + elements, return_inverse=True)
    summed = np.bincount(merged, np.where(amounts == 0, 1.0, amounts)).astype(np.float64)
    offsets = np.searchsorted(entries, np.arange(len(texts) + 1) * len(SYMBOLS))
    parsed = Compositions(offsets, entries % len(SYMBOLS), summed, notes)
    return parsed.take(distinct.indices.to_numpy())
