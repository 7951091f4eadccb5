"""A user's tables as data sets: one for each way of splitting each."""

import re
from typing import Any

DATABASE = {"label": "Own", "licence": "the user's", "citation": "the user's own table"}


def _splits(name: str, table: dict[str, Any]) -> dict[str, tuple[str, dict[str, Any]]]:
    """By data set name: what is added to its label, and how it is split."""
    splits: dict[str, tuple[str, dict[str, Any]]] = {name: ("", {})}
    if table.get("leave_systems_out"):
        splits[f"{name}_systems"] = ", unseen systems", {"by_system": True}
    for fold in map(str, table.get("test_folds", ["test"]) if table.get("folds") else []):
        label = ", given split" if fold == "test" else f", fold {fold}"
        dataset = f"{name}_fold_{re.sub(r'[^A-Za-z0-9]', '_', fold)}"
        while dataset in splits:  # α and β differ only in what a folder's name leaves out
            dataset += "_"
        splits[dataset] = label, {"test_fold": fold}
    return splits


def as_datasets(name: str, table: dict[str, Any]) -> dict[str, dict[str, Any]]:
    reading = {key: table.get(key) for key in ("path", "target", "formula", "folds")}
    return {
        dataset: {
            "database": "own",
            "property": table.get("property", str(table["target"])) + label,
            "unit": table.get("unit", "its own unit"),
            "bounds": table.get("bounds", [None, None]),
            "is_energy": table.get("polymorphs", False),
            "table": reading | {"test_fold": None, "by_system": False} | split,
        }
        for dataset, (label, split) in _splits(name, table).items()
    }
