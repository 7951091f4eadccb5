"""Which downloads a data set needs, and how it is read and cleaned."""

from snakemat.planning.jobs import download_task, task
from snakemat.planning.settings import Config


def download_folder(config: Config, file: str) -> str:
    """Shared by all scales. The checksum is in the name, so another pin is another download."""
    return f"{config['results']}/downloads/{file}-{config['files'][file]['sha256'][:12]}"


def receipt(config: Config, file: str) -> str:
    return f"{download_folder(config, file)}/receipt.json"


def fetch_task(config: Config, file: str) -> str:
    pin = config["files"][file]
    return download_task("sources.pinned.fetch", sha256=pin["sha256"], version=pin["version"])


def fetch_extras(config: Config, file: str) -> dict:
    """Where a file comes from does not matter, as long as its checksum is right."""
    origin = {key: config["files"][file].get(key) for key in ("url", "wheel")}
    folder = download_folder(config, file)
    return {**origin, **config["downloads"], "folder": folder, "mirror": config["mirror"]}


def receipts(config: Config, name: str) -> list[str]:
    return [receipt(config, file) for file in config["datasets"][name]["snapshot"]["files"]]


def tidy_task(config: Config, name: str) -> str:
    dataset = config["datasets"][name]
    options = {key: value for key, value in dataset["snapshot"].items() if key != "files"}
    reader = f"sources.{options['source']}"
    is_energy = dataset.get("is_energy", False)
    return task("sources.tidy.convert", [reader], is_energy=is_energy, **options)


def clean_task(config: Config, name: str) -> str:
    dataset, study = config["datasets"][name], config["composition"]
    return task(
        "composition.cleaning.prepare",
        name=name,
        database=config["databases"][dataset["database"]]["label"],
        **{key: dataset[key] for key in ("property", "unit", "bounds")},
        energy_bounds=study["energy_bounds"],
        max_rows=(study["max_rows"] or {}).get(name),
        seed=study["split_seed"],
    )


def credits(config: Config, name: str) -> dict[str, str]:
    database = config["databases"][config["datasets"][name]["database"]]
    return {key: database[key] for key in ("licence", "citation")}
