"""Which downloads a data set needs, and how it is read and cleaned."""

from snakemat.planning.jobs import download_task, task
from snakemat.planning.settings import Config, route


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


def service_folder(config: Config, service: str) -> str:
    return f"{config['results']}/downloads/{service}"


def service_extras(config: Config, service: str) -> dict:
    """None of these is a reason to download again."""
    own = dict(config["services"][service])
    licence = config["databases"][own.pop("database")]["licence"]
    return {
        **own,
        **config["downloads"],
        "licence": licence,
        "folder": service_folder(config, service),
    }


def service_environment(config: Config, service: str) -> str:
    uses_client = config["services"][service]["listing"].startswith("materials_project.")
    return "materials-project" if uses_client else "data"


def receipts(config: Config, name: str) -> list[str]:
    own = route(config, name)
    live = [
        f"{service_folder(config, service)}/receipt.json" for service in own.get("services", [])
    ]
    return live + [receipt(config, file) for file in own.get("files", [])]


def tidy_inputs(config: Config, name: str) -> dict[str, str | list[str]]:
    table = config["datasets"][name].get("table")
    return {"path": table["path"]} if table else {"receipts": receipts(config, name)}


def tidy_task(config: Config, name: str) -> str:
    is_energy = config["datasets"][name].get("is_energy", False)
    if table := config["datasets"][name].get("table"):
        columns = {key: table[key] for key in ("target", "formula", "folds", "test_fold")}
        return task("sources.own_table.convert", is_energy=is_energy, **columns)
    own = route(config, name)
    options = {key: own[key] for key in own.keys() - {"files", "services", "unit"}}
    return task(
        "sources.tidy.convert", [f"sources.{own['source']}"], is_energy=is_energy, **options
    )


def clean_task(config: Config, name: str) -> str:
    dataset, study = config["datasets"][name], config["composition"]
    table = dataset.get("table", {})
    return task(
        "composition.cleaning.prepare",
        name=name,
        database=config["databases"][dataset["database"]]["label"],
        **{key: dataset[key] for key in ("property", "bounds")},
        unit=route(config, name).get("unit", dataset["unit"]),
        energy_bounds=study["energy_bounds"],
        max_rows=(study["max_rows"] or {}).get(name),
        seed=study["split_seed"],
        keep_repeats=bool(table) and not dataset["is_energy"],
        by_system=table.get("by_system", False),
        live=route(config, name) is dataset.get("live"),
    )


def credits(config: Config, name: str) -> dict[str, str]:
    database = config["databases"][config["datasets"][name]["database"]]
    return {key: database[key] for key in ("licence", "citation")}
