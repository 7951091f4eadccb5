"""A digest of the code behind a module, because Snakemake does not see inside the package."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent
LAUNCH = [str(PACKAGE / "launch.py")]  # after a Python, and before one of our modules


def _source_file(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _read(module: str) -> tuple[str, frozenset[str]]:
    """A module's code without comments or docstrings, and which of our modules it imports."""
    tree = ast.parse(_source_file(module).read_bytes())
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[1:] if ast.get_docstring(node) else node.body
    ours = {name for name in names if name.startswith("snakemat.") and _source_file(name).exists()}
    return ast.unparse(tree), frozenset(ours)


def reachable(module: str) -> set[str]:
    """The module, and every module of ours that it imports at any depth."""
    found, waiting = set(), {module}
    while waiting:
        found.add(current := waiting.pop())
        waiting |= _read(current)[1] - found
    return found


@cache
def code_digest(module: str) -> str:
    code = "\0".join(_read(name)[0] for name in sorted(reachable(module)))
    return hashlib.sha256(code.encode()).hexdigest()[:16]
