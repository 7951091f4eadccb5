"""One page with the claims, and every table and figure."""

from collections import Counter
from pathlib import Path

import pandas as pd
import yaml
from markdown_it import MarkdownIt
from markupsafe import Markup

from snakemat.reporting.page import embedded, render

_MARKDOWN = MarkdownIt("zero").enable(["table", "emphasis", "escape"])


def write(
    *,
    claims: Path,
    shown: list[Path],
    captions: Path,
    page: Path,
    databases: list[dict],
    versions: list[str],
    scale: str,
) -> None:
    """`shown` are tables' Markdown files and figures' PNG files, each in its study's folder."""
    words, sections = yaml.safe_load(captions.read_bytes()), []
    for name, title in words["sections"].items():
        own = sorted(path for path in shown if path.parent.name == name)
        tables = [
            Markup(_MARKDOWN.render(path.read_text(encoding="utf-8")))
            for path in own
            if path.suffix == ".md"
        ]
        figures = [
            {
                "name": path.stem,
                "image": embedded(path.read_bytes()),
                "caption": words["figures"][name][path.stem],
            }
            for path in own
            if path.suffix == ".png"
        ]
        if own:
            sections.append({"name": name, "title": title, "tables": tables, "figures": figures})
    rows = pd.read_csv(claims, keep_default_na=False).to_dict("records")
    content = render(
        "results.html",
        title=f"snakemat results at the {scale} scale",
        claims=rows,
        counts=Counter(row["verdict"] for row in rows),
        sections=sections,
        databases=databases,
        versions=versions,
    )
    page.write_text(content, encoding="utf-8")
