"""The SLURM profile on a real SLURM, with every job in its conda environment."""

import os
import re
import shutil
import subprocess

import pandas as pd
import pytest
import yaml

import slurm
from project import Project, wait_for

pytestmark = pytest.mark.skipif(
    not slurm.available() and not os.environ.get("CI"),
    reason="needs root, SLURM and conda; .ci/run installs them",
)
PROFILE = ["--profile", "workflow/profiles/slurm"]
# Without an accounting database, and with no patience.
EAGER = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", 1]
EAGER += ["--seconds-between-status-checks", 1, "--latency-wait", 2]
RUN = "composition/runs/ssub/fractions/brnet-stop99/seed0"


@pytest.fixture(scope="module")
def login(tmp_path_factory):
    with slurm.cluster(tmp_path_factory.mktemp("slurm") / "etc") as words:
        yield words


@pytest.fixture(scope="module")
def on_cpus(request):
    environments = request.config.cache.mkdir("conda")
    return [*PROFILE, *EAGER, "--conda-prefix", environments, "--config", "device=cpu"]


@pytest.fixture(scope="module")
def study(tmp_path_factory, mirror, login, on_cpus):
    project = Project(tmp_path_factory.mktemp("cluster") / "study", mirror)
    project.configure(
        slurm={"account": "materials", "partition": "plain", "gpu_partition": "fancy"}
    )
    project.run("--conda-create-envs-only", *on_cpus, "--executor", "local")
    project.prefix = [*login, "env", "--chdir", str(project.folder)]
    project.run(*on_cpus)
    return project


def jobs(login):
    listing = subprocess.check_output([*login, "scontrol", "--oneliner", "show", "jobs"], text=True)
    return [dict(re.findall(r"(\w+)=(\S*)", line)) for line in listing.splitlines()]


def test_the_tiny_config_runs_with_only_training_and_preparation_submitted(study, login):
    assert len(list(study.results.glob("*/fig*.pdf"))) == 15
    submitted = jobs(login)
    kinds = {re.match(r"rule_(train_ensemble|[a-z]+)", job["Comment"])[1] for job in submitted}
    assert kinds == {"train", "train_ensemble", "prepare"}
    assert {(job["Account"], job["Partition"]) for job in submitted} == {("materials", "plain")}


def test_a_cancelled_job_is_sent_again_with_more_time_and_resumes(study, login, on_cpus):
    target = f"results/tiny/{RUN}/predictions.parquet"
    study.configure(checkpoint_seconds=0.5, composition={"max_epochs": 99})
    study.run(target, *on_cpus, "--executor", "local")
    unbroken = pd.read_parquet(study.folder / target)
    shutil.rmtree(study.results / RUN)

    process = study.start(target, *on_cpus)
    wait_for(lambda: study.visible_files("checkpoints"))
    subprocess.run([*login, "scancel", "--me"], check=True)
    output = process.communicate()[0]
    assert process.returncode == 0, output
    assert "Resuming" in (study.results / f"logs/train/{RUN.split('/', 2)[2]}.log").read_text()
    pd.testing.assert_frame_equal(
        pd.read_parquet(study.folder / target), unbroken, check_exact=True
    )
    cancelled, resumed = sorted(jobs(login), key=lambda job: int(job["JobId"]))[-2:]
    assert (cancelled["JobState"], resumed["JobState"]) == ("CANCELLED", "COMPLETED")
    assert resumed["TimeLimit"] > cancelled["TimeLimit"]


def test_a_training_job_asks_for_one_gpu_and_fails_without_a_real_one(study, login):
    # The profile as it is, but for conda: the CUDA environment is a download of several GB.
    path = study.folder / "workflow/profiles/slurm/config.yaml"
    profile = yaml.safe_load(path.read_text())
    del profile["software-deployment-method"]
    (study.folder / "no-conda").mkdir()
    (study.folder / "no-conda/config.yaml").write_text(yaml.safe_dump(profile | {"retries": 0}))
    run = "nanotube/runs/paper/dftb/relu32/nonperiodic0"
    study.run(
        f"results/tiny/{run}/model.json",
        "--profile",
        "no-conda",
        *EAGER,
        "--rerun-triggers",
        "mtime",
        fails=True,
    )
    job = max(jobs(login), key=lambda job: int(job["JobId"]))
    assert (job["Partition"], job["TresPerJob"].replace("/", ":")) == ("fancy", "gres:gpu:1")
    assert (
        "sees no GPU"
        in (study.results / "logs/nanotube/paper/dftb/relu32/nonperiodic0.log").read_text()
    )
    assert not study.visible_files(run)


def test_settings_on_the_command_line_cannot_silently_drop_the_gpu(study):
    del study.config["device"]
    study.configure()
    output = study.run(
        "nanotube_fig1", "--force", "--executor", "slurm", "--jobs", 1, *EAGER, fails=True
    )
    assert "add device=cuda" in output
