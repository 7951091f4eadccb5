"""The built wheel, away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv

import yaml

from project import ROOT


def test_the_wheel_runs_anywhere_and_writes_only_there_and_to_the_cache(tmp_path, mirror):
    home, prefix, folder = (tmp_path / name for name in ("home", "prefix", "my study"))
    venv.create(prefix)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run(
        [*pip, "--python", prefix / "bin/python", "install", "--no-deps", wheel], check=True
    )
    # Borrow the libraries. Their folder's .pth files, and so the checkout, stay out of sight.
    (site,) = prefix.glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    installed = set(prefix.rglob("*"))

    home.mkdir()
    folder.mkdir()
    tiny = yaml.safe_load((ROOT / "tests/tiny.yaml").read_bytes())
    (folder / "tiny.yaml").write_text(yaml.safe_dump(tiny | {"mirror": str(mirror)}))
    (folder / "table.csv").write_text(
        "formula,y\n" + "".join(f"Fe{i}O,{i}\n" for i in range(1, 30))
    )

    def snakemat(*arguments):
        environment = {"HOME": str(home), "PATH": os.defpath}
        done = subprocess.run(
            [prefix / "bin/snakemat", *arguments],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    snakemat("run", "composition_fig3", "--configfile", "tiny.yaml")
    fit = ["fit", "table.csv", "--target", "y", "--epochs", "1"]
    snakemat(*fit, "--out", "model")
    snakemat(*fit, "--out", "keras", "--engine", "tensorflow")
    planned = snakemat(
        "run", "composition_table1", "--dry-run", "--configfile", "config/paper.yaml"
    )
    assert "results/paper/composition/table1.csv" in planned
    assert (folder / "results/tiny/composition/fig3.pdf").exists()
    assert (folder / "model/weights.safetensors").exists()
    assert [path.name for path in home.iterdir()] == [".cache"]
    assert set(prefix.rglob("*")) == installed
