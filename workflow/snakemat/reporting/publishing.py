"""Add finished results to the folder that is committed, beside those that it holds already."""

import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from snakemat.errors import SnakematError
from snakemat.files import read_json, sha256, staged, write_json
from snakemat.fingerprint import PACKAGE
from snakemat.reporting import claims, results_page
from snakemat.reporting.run_scores import read_scores

PROVENANCE = "provenance.json"


def _commit() -> str:
    command = ["git", "-C", str(PACKAGE), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or "unknown"


def _keep_runs(scores: list[Path], path: Path, protocol: str) -> None:
    earlier = [read_scores(path)] if path.exists() else []
    runs = pd.concat([*earlier, *(read_scores(file).assign(protocol=protocol) for file in scores)])
    with staged(path) as draft:
        runs.drop_duplicates("run", keep="last").sort_values("run").to_csv(draft, index=False)


def _summarise(
    folder: Path, score_files: dict[str, str], ledger: dict, page: dict, scale: str
) -> None:
    present = {name: Path(path) for name, path in score_files.items() if Path(path).exists()}
    table: dict = {ending: folder / f"claims.{ending}" for ending in ("csv", "md", "tex")}
    claims.ledger(names=[*present], scores=[*present.values()], scale=scale, **ledger, **table)
    shown = [*folder.glob("*/*.md"), *folder.glob("*/*.png")]
    results_page.write(
        claims=table["csv"], shown=shown, page=folder / "report.html", scale=scale, **page
    )


def publish(
    *,
    files: list[Path],
    scores: list[Path],
    captions: Path,
    source: str,
    destination: str,
    score_files: dict[str, str],
    runs_file: str,
    protocol: str,
    ledger: dict[str, Any],
    credits: dict[str, Any],
    scale: str,
) -> None:
    """The claims and the report cover the whole folder. An unchanged file keeps its commit."""
    folder, record = Path(destination), Path(destination, PROVENANCE)
    known = read_json(record) if record.exists() else {}
    for other in {entry["scale"] for entry in known.values()} - {scale}:
        raise SnakematError(
            f"{folder} holds results of the {other} scale, and these are of the {scale} scale. "
            "Use that scale's config file, or move the folder away."
        )
    made = {"scale": scale, "commit": _commit(), "date": datetime.now(UTC).date().isoformat()}
    for path in files:
        with staged(folder / path.relative_to(source)) as draft:
            shutil.copyfile(path, draft)
    if scores:
        _keep_runs(scores, Path(runs_file), protocol)
    _summarise(folder, score_files, ledger, credits | {"captions": captions}, scale)

    for path in set(folder.rglob("[!.]*.*")) - {record}:
        name, digest = path.relative_to(folder).as_posix(), sha256(path)
        if known.get(name, {}).get("sha256") != digest:
            known[name] = made | {"sha256": digest}
    write_json(record, {name: known[name] for name in sorted(known) if (folder / name).exists()})
