"""One formula as a person writes it: its amounts, or the reason why it has none for certain.

pymatgen expands the brackets. It also accepts much that it then misreads, so a formula is
checked, and split into the parts of a hydrate or mixture, before pymatgen sees it.
"""

import math
import re
from collections import defaultdict

from snakemat.composition.elements import SYMBOLS

MAX_LENGTH = 1000
MAX_DEPTH = 10

# CuSO4.5H2O, Al2O3.2SiO2. In syntax that both Python and Arrow understand.
AMBIGUOUS_STOP = (
    r"(?:[^0-9.]|[1-9][0-9]*|\.0)\.[0-9]+ ?\(?(?:[HD]2O|NH3)\)?(?:$|[^0-9.a-z])"
    r"|O(?:[1-9][0-9]*)?\.[0-9]+[A-Z][A-Za-z0-9]*O[0-9]*$"
)

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_SAME_MEANING = str.maketrans(
    "₀₁₂₃₄₅₆₇₈₉[]{}（）‐‑‒–—−•∙⋅・*", "0123456789()()()------·····", "@\u200b\ufeff"
)
_SUBSCRIPT_MARKUP = re.compile(r"_\{([^{}]*)\}|<sub>([^<]*)</sub>|_(?=\d)|\$")
_STATE = re.compile(r"\s*\((?:s|l|g|aq|cr|c|am)\)$")
_POLYMORPH = re.compile(
    r"^(?:[α-ω]|(?i:alpha|beta|gamma|delta|epsilon)|[achmortw]|\d{1,2}[CHRT])['′″]*-(?=[A-Z(])"
)
_REFUSALS = [
    (AMBIGUOUS_STOP, "the full stop may mean a hydrate or a decimal; write a hydrate with ·"),
    (r"^[a-z]{1,2}(?:[^A-Z]*)$", "symbols need their capitals (Co is not CO)"),
    (r"\((?:I{1,3}|IV|VI{0,3})\)", "a Roman numeral in brackets may be a valence or elements"),
    (r"[A-Za-z)]0\d", "an amount starts with 0, which may be a mistyped O"),
    (r"[\d.]\s+[\d.]|[A-Z]\s+[a-z]", "a space splits an amount or a symbol"),
]


class UnreadableFormulaError(ValueError):
    pass


def _tidy(formula: str) -> str:
    text = _SUBSCRIPT_MARKUP.sub(lambda match: match[1] or match[2] or "", formula)
    text = text.translate(_SAME_MEANING).strip()
    text = _POLYMORPH.sub("", _STATE.sub("", text))
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"\.(?=\s*[A-Z(])", "·", text)  # CuSO4.H2O holds no decimal
    return re.sub(r"(?<![\d.])(\d+)/([1-9]\d*)(?![\d.])", _as_decimal, text)


def _as_decimal(ratio: re.Match[str]) -> str:
    return repr(float(ratio[1]) / float(ratio[2]))


def _check_symbols(text: str) -> None:
    for word in re.findall(r"[A-Z][a-z]?|[^\W\d]", re.sub(_NUMBER, " ", text)):
        if word in SYMBOLS or word == "D":
            continue
        if word.islower() or (word[0] in SYMBOLS and word[-1] in "xyz"):
            raise UnreadableFormulaError(f"{word[-1]} is not a number")
        raise UnreadableFormulaError(f"{word} is not an element")


def _check_brackets(text: str) -> None:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            raise UnreadableFormulaError("a bracket closes that was never opened")
        if depth > MAX_DEPTH:
            raise UnreadableFormulaError(f"brackets are nested more than {MAX_DEPTH} deep")
    if depth:
        raise UnreadableFormulaError("unclosed bracket")


def _split_count(part: str) -> tuple[float | None, str]:
    count = re.match(_NUMBER, part)
    return (float(count[0]), part[count.end() :]) if count else (None, part)


def _parts(text: str) -> list[tuple[float, str]]:
    """The units of a hydrate (A·5B) or a mixture (0.7A-0.3B), each with its count."""
    components = [_split_count(part) for part in re.split(r"(?<!\de)[-+]", text)]
    if len(components) > 1:
        if not all(body for _, body in components):
            raise UnreadableFormulaError("a charge or a stray sign is not part of a composition")
        if sum(body in SYMBOLS for _, body in components) >= len(components) - 1 and any(
            count is not None and body in SYMBOLS for count, body in components
        ):
            raise UnreadableFormulaError("alloy names give weight per cent")
        if any(count is None for count, _ in components):
            raise UnreadableFormulaError("a mixture needs a proportion before each part")
    parts = []
    for share, body in components:
        units = [_split_count(unit) for unit in body.split("·")]
        for position, (count, unit) in enumerate(units):
            # In 3CaO·SiO2 the 3 counts CaO alone. In a mixture it counts the whole component.
            outer = share if position == 0 or len(components) > 1 else None
            parts.append((math.prod(n for n in (outer, count) if n is not None), unit))
    return parts


def _expand(unit: str) -> dict[str, float]:
    _check_brackets(unit)
    shape = re.sub(rf"(?:[A-Z][a-z]?|\))(?:{_NUMBER})?|\((?!\))", "", unit)
    if shape or not unit:
        raise UnreadableFormulaError(f"unexpected {shape[:1] or '·'!r}")
    # Brackets multiply, so finite numbers can still overflow.
    if math.prod(max(1.0, float(number)) for number in re.findall(_NUMBER, unit)) > 1e300:
        raise UnreadableFormulaError("amount is not finite")
    from pymatgen.core.composition import Composition

    try:
        return Composition(re.sub(r"D(?![a-z])", "H", unit), strict=True).get_el_amt_dict()
    except ValueError as error:
        raise UnreadableFormulaError(str(error)) from error


def read_formula(formula: str) -> dict[str, float]:
    if len(formula) > MAX_LENGTH:
        raise UnreadableFormulaError(f"longer than {MAX_LENGTH:,} characters")
    text = _tidy(formula)
    if not text:
        raise UnreadableFormulaError("no formula")
    for pattern, reason in _REFUSALS:
        if re.search(pattern, text):
            raise UnreadableFormulaError(reason)
    _check_symbols(text)
    amounts: dict[str, float] = defaultdict(float)
    for count, unit in _parts("".join(text.split())):
        for symbol, amount in _expand(unit).items():
            amounts[symbol] += count * amount
    if not math.isfinite(sum(amounts.values())):
        raise UnreadableFormulaError("amount is not finite")
    if not any(amounts.values()):
        raise UnreadableFormulaError("no atoms")
    return {symbol: amount for symbol, amount in amounts.items() if amount}
