"""Files of known checksum: from a mirror folder, pip's index or a URL."""

import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from snakemat.errors import SnakematError
from snakemat.files import sha256 as checksum
from snakemat.files import staged, write_json
from snakemat.sources.http import download
from snakemat.sources.tidy import CONTENT, today

log = logging.getLogger(__name__)

BODIES = 3  # a host may send an error page with status 200


def _find(mirror: Path, wanted: str) -> Path | None:
    if not mirror.is_dir():
        raise SnakematError(f"The `mirror` setting names {mirror}, which is not a folder.")
    files = (path for path in sorted(mirror.rglob("*")) if path.is_file())
    return next((path for path in files if checksum(path) == wanted), None)


def _download_wheel(requirement: str, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        # The wheel is only read as a zip, so its own Python requirement does not bind us.
        options = ["--no-deps", "--only-binary", ":all:", "--python-version", "3.10"]
        command = [
            sys.executable,
            "-m",
            "pip",
            "download",
            *options,
            "-d",
            folder,
            "--",
            requirement,
        ]
        pip = subprocess.run(command, capture_output=True, text=True)
        if pip.returncode:
            raise SnakematError(f"pip could not download {requirement}:\n{pip.stderr.strip()}")
        next(Path(folder).glob("*.whl")).rename(target)


def fetch(
    *,
    receipt: Path,
    folder: str,
    mirror: str | None,
    tries: int,
    first_wait: float,
    sha256: str,
    version: str,
    url: str | None = None,
    wheel: str | None = None,
) -> None:
    """The file itself is no declared output, so that Snakemake never deletes it."""
    content, origin = Path(folder) / CONTENT, wheel or url
    if not (content.exists() and checksum(content) == sha256):
        with staged(content) as draft:
            if mirror and (copy := _find(Path(mirror).expanduser(), sha256)):
                shutil.copyfile(copy, draft)
            elif wheel:
                _download_wheel(wheel, draft)
            elif url and not mirror:
                for _ in range(BODIES):
                    download(url, draft, tries, first_wait)
                    if checksum(draft) == sha256:
                        break
            else:
                raise SnakematError(
                    f"No file in the mirror {mirror} has the checksum {sha256}. "
                    f"Put a copy of {url} there, or unset `mirror`."
                )
            if (found := checksum(draft)) != sha256:
                raise SnakematError(
                    f"Wrong checksum for {origin}: expected sha256 {sha256}, got {found}."
                )
        log.info("Fetched %s", origin)
    write_json(receipt, {"origin": origin, "version": version, "sha256": sha256, "date": today()})
