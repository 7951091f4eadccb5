from functools import partial

from snakemake.settings.types import DeploymentMethod

from snakemat.errors import SnakematError
from snakemat.fingerprint import LAUNCH
from snakemat.planning import composition, data, jobs, nanotube, peer_benchmark
from snakemat.planning import resources, settings, summary
from snakemat.planning.jobs import task

try:
    NOTICES = settings.check(config, WORKFLOW / "schemas/config.schema.yaml")
except SnakematError as error:
    raise WorkflowError(str(error)) from None

RESULTS = f"{config['results']}/{config['scale']}"
LOGS = f"{RESULTS}/logs"
PUBLISHED = f"{config['results']}/published"
COMPOSITION = f"{RESULTS}/composition"
NANOTUBE = f"{RESULTS}/nanotube"
BENCHMARK = f"{RESULTS}/benchmark"
DESCRIPTORS = f"{COMPOSITION}/data/element_descriptors.npy"
STUDIES = composition.studies(config)
REUSABLE = summary.reusable_runs(config, PUBLISHED)
WITH_TRUNKS = composition.trunk_datasets(config)
BENCHMARK_RUNS = peer_benchmark.runs_by_item(config)
NANOTUBE_RUNS = nanotube.runs_by_item(config)
ALL_CORES = lambda wildcards: workflow.resource_settings.cores or config["benchmark"]["threads"]
FIGURE_ENDINGS = ("pdf", "png", "csv")
GPUS = resources.gpu_count(config)

IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
command = partial(jobs.command, ["python" if IN_CONDA else sys.executable, *LAUNCH, "job"])
JOB = "{params.command} --task {params.task:q} 2>&1 | tee {log:q}"


onstart:
    for notice in NOTICES:
        logger.warning(notice)
    if workflow.non_local_exec and config["device"] == "auto":
        raise WorkflowError(
            "On a cluster, say where to train: add device=cuda or device=cpu to --config, "
            "which replaces the profile's own."
        )


wildcard_constraints:
    dataset=r"\w+",
    features="fractions|magpie|elements",
    peer=r"\w+",
    model="[a-z0-9_]+",
    drop=r"(-drop\d+)?",
    stop=r"\d+",
    seed=r"\d+",
    name=r"\w+",
    fold=r"\d",
    start="|".join(peer_benchmark.STARTS),
    rows=r"all|\d+",
    engine="torch|tensorflow",


def environment(name, gpus=0):
    return str(ROOT / "envs" / f"{name}{'-cuda' if gpus else ''}.yaml")


def claims(gpus):
    """On a cluster, the scheduler hands out the GPUs."""
    return bool(gpus) and workflow.is_main_process


def training_command(folder, gpus=GPUS):
    """The call of a job that checkpoints, which it does outside its declared outputs."""
    return command(
        lambda wildcards, threads: {
            "threads": threads,
            "claim_gpu": claims(gpus),
            "checkpoints": f"{RESULTS}/checkpoints/{folder.format(**wildcards)}",
            "checkpoint_seconds": config["checkpoint_seconds"],
        }
    )


def item_files(folder, item):
    """A figure with its numbers, a table in three formats, or plain metrics."""
    if "fig" in item:
        endings = FIGURE_ENDINGS
    else:
        endings = ("csv",) if item.endswith("metrics") else ("csv", "md", "tex")
    return {ending: f"{folder}/{item}.{ending}" for ending in endings}


def study_files(folder, items):
    return [path for item in items for path in item_files(folder, item).values()]


def usual_items():
    by_study = {name: study.usual_items for name, study in STUDIES.items()}
    by_study["nanotube"] = [*nanotube.DATA_FIGURES, *NANOTUBE_RUNS]
    return [f"{study}/{item}" for study, items in by_study.items() for item in items]


def run_files(folder):
    return {
        "card": f"{folder}/model.json",
        "weights": f"{folder}/weights.safetensors",
        "history": f"{folder}/history.csv",
        "predictions": f"{folder}/predictions.parquet",
    }


def scored_files(folders):
    """What a table or figure reads of its runs."""
    runs = [run_files(folder) for folder in folders]
    return {
        "cards": [run["card"] for run in runs],
        "predictions": [run["predictions"] for run in runs],
    }


def dataset_files(dataset, features):
    folder = f"{COMPOSITION}/data/{dataset}"
    return {
        "rows": f"{folder}/rows.parquet",
        "summary": f"{folder}/summary.json",
        "matrix": f"{folder}/{features}.npy",
    }


def trunk_input(wildcards):
    """Not `ancient`: Snakemake would then overlook a stale fork whenever its trunk reruns."""
    shares_trunk = wildcards.model in ("brnet", "ibrnet") and wildcards.features == "fractions"
    if not (shares_trunk and wildcards.dataset in WITH_TRUNKS):
        return {}
    return {"trunk": f"{COMPOSITION}/forks/{wildcards.dataset}/seed{wildcards.seed}"}


def reused(item, runs):
    return [run.folder for run in runs if run.folder in REUSABLE and item != composition.PER_ROW]


def composition_inputs(item, runs):
    skipped = reused(item, runs)
    trained = [f"{COMPOSITION}/runs/{run.folder}" for run in runs if run.folder not in skipped]
    return scored_files(trained) | ({"published": f"{PUBLISHED}/{summary.RUNS}"} if skipped else {})


def composition_task(item, runs):
    return composition.item_task(config, item, runs, reused(item, runs))


def peer_files(folder):
    return {name: run_files(folder)[name] for name in ("card", "predictions")}


def peer_inputs(wildcards):
    files = dataset_files(wildcards.dataset, "magpie")
    return (
        files if wildcards.peer == "trees" else {name: files[name] for name in ("rows", "summary")}
    )


def peer_gpus(wildcards):
    return GPUS if wildcards.peer in composition.PEERS_FOR_GPUS else 0


def peer_environment(wildcards):
    return environment(
        "data" if wildcards.peer == "trees" else wildcards.peer, peer_gpus(wildcards)
    )


def benchmark_data(folder):
    names = {"rows": "rows.parquet", "matrix": "elements.npy", "summary": "summary.json"}
    return {key: f"{BENCHMARK}/data/{folder}/{name}" for key, name in names.items()}


def pretraining_inputs(wildcards):
    source = config["published"][wildcards.name]["pretraining"]
    withheld = peer_benchmark.folds(config, wildcards.name) if wildcards.start == "withheld" else []
    return {
        "receipts": peer_benchmark.receipts(config, source["suite"]),
        "folds": [benchmark_data(f"{wildcards.name}/fold{fold}")["rows"] for fold in withheld],
    }


def pretrained_weights(wildcards):
    folder = f"{BENCHMARK}/runs/{wildcards.name}/pretraining-{wildcards.start}"
    return {} if wildcards.start == "scratch" else {"pretrained": run_files(folder)["weights"]}


def benchmark_settings(*names):
    return {name: config["benchmark"][name] for name in names}


def tube_table_inputs(table):
    if own := config["nanotube"][f"{table}_table"]:
        return {"source": own}
    return {"receipt": data.receipt(config, "slater_koster")} if table == "dftb" else {}


def pretrained_files(folder):
    return {f"pretrained_{name}": run_files(folder)[name] for name in ("card", "weights")}


def ensemble_inputs(wildcards):
    if wildcards.scheme == "dftb":
        return {"rows": f"{NANOTUBE}/data/dftb_rows.csv"}
    source = nanotube.paper_run("dftb", wildcards.architecture, wildcards.nonperiodic)
    pretrained = {} if wildcards.scheme == "ml" else pretrained_files(f"{NANOTUBE}/runs/{source}")
    return {"rows": f"{NANOTUBE}/data/transfer_rows.csv", **pretrained}


def nanotube_item_inputs(item):
    if item in nanotube.DATA_FIGURES:
        return {"rows": f"{NANOTUBE}/data/{nanotube.DATA_FIGURES[item][1]}.csv"}
    return scored_files(f"{NANOTUBE}/runs/{run}" for run in NANOTUBE_RUNS[item])
