"""Check the settings before any job starts."""

import contextlib
import difflib
import json
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from snakemat.benchmarks.command_cases import CASES
from snakemat.composition.networks import ARCHITECTURES
from snakemat.errors import SnakematError
from snakemat.fingerprint import PACKAGE
from snakemat.planning import own_tables

Config = dict[str, Any]


def _bad(setting: str, problem: str) -> SnakematError:
    return SnakematError(f"Bad setting {setting}: {problem}".replace(" :", ":"))


def _read_numbers(config: Config, validator: jsonschema.Draft202012Validator) -> None:
    """YAML leaves 1e-4 as text, and so does `--config` with every nested value."""
    for error in list(validator.iter_errors(config)):
        if error.validator == "type" and isinstance(error.instance, str):
            *parents, last = error.absolute_path
            holder: Any = config
            for key in parents:
                holder = holder[key]
            with contextlib.suppress(json.JSONDecodeError):
                holder[last] = json.loads(error.instance)


def _require_known(setting: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            hint = difflib.get_close_matches(name, known) or sorted(known)
            raise _bad(setting, f"{name!r} is unknown. Did you mean {' or '.join(hint)}?")


def _add_own_tables(config: Config) -> None:
    for name, table in config["tables"].items():
        table["path"] = str(Path(table["path"]).expanduser())
        if not Path(table["path"]).is_file():
            raise _bad(f"tables.{name}.path", f"there is no file {table['path']}")
        datasets = own_tables.as_datasets(name, table)
        for taken in datasets.keys() & config["datasets"].keys():
            raise _bad(f"tables.{name}", f"a data set is already named {taken}")
        config["datasets"] |= datasets
        config["databases"]["own"] = own_tables.DATABASE


def _check_references(config: Config) -> None:
    study = config["composition"]
    for key in ("energies", "properties", "attributes", "swept", "max_rows"):
        _require_known(f"composition.{key}", study[key] or [], config["datasets"])
    for key in ("peers", "fast"):
        names = study[key]["datasets"] or []
        _require_known(f"composition.{key}.datasets", names, config["datasets"])
    _require_known("composition.fast.models", study["fast"]["models"], ARCHITECTURES)
    _require_known("composition.baselines", study["baselines"], ARCHITECTURES.keys() - {"ibrnet"})
    _require_known("benchmark.tasks", config["benchmark"]["tasks"] or [], config["published"])
    tables = config["benchmark"]["intervals"]["tasks"]
    _require_known("benchmark.intervals.tasks", tables, config["published"])
    _require_known("benchmark.models", config["benchmark"]["models"], ARCHITECTURES)
    _require_known(
        "benchmark.commands.cases", config["benchmark"]["commands"]["cases"] or [], CASES
    )
    for key, pairs in (("ibrnet_patience", [study["ibrnet_patience"]]), ("sweep", study["sweep"])):
        for drop, stop in pairs:
            if drop >= stop:
                problem = f"in [{drop}, {stop}] the rate must drop before training stops"
                raise _bad(f"composition.{key}", problem)
    sources = {path.stem for path in (PACKAGE / "sources").glob("[a-z]*.py")}
    for name, dataset in config["datasets"].items():
        _require_known(f"datasets.{name}.database", [dataset["database"]], config["databases"])
        _require_known(
            f"datasets.{name}.stand_in", dataset.get("stand_in", "").split(), config["datasets"]
        )
        for kind in dataset.keys() & {"snapshot", "live"}:
            own, setting = dataset[kind], f"datasets.{name}.{kind}"
            _require_known(f"{setting}.source", [own["source"]], sources)
            for key in ("files", "services"):
                _require_known(f"{setting}.{key}", own.get(key, []), config[key])
        if "source" in dataset and dataset["source"] not in dataset:
            raise _bad(
                f"datasets.{name}.source", f"this data set has no {dataset['source']} source"
            )


def _wanted_source(config: Config, name: str) -> str:
    return config["datasets"][name].get("source", config["source"])


def route(config: Config, name: str) -> dict[str, Any]:
    """How a data set is read. One that exists only as a snapshot is always read from that."""
    dataset = config["datasets"][name]
    if "table" in dataset:
        return dataset["table"]
    if own := dataset.get(_wanted_source(config, name), dataset.get("snapshot")):
        return own
    raise _bad("source", f"{name} has no snapshot. Set datasets.{name}.source to live")


def _drop_live_only(config: Config) -> list[str]:
    """With `source: snapshot`, replace or leave out the data sets that have none, and say so."""
    study, changes = config["composition"], {}
    for key in ("energies", "properties", "attributes"):
        for name in study[key]:
            dataset = config["datasets"][name]
            if _wanted_source(config, name) == "snapshot" and not {"snapshot", "table"} & {
                *dataset
            }:
                changes[name] = dataset.get("stand_in")
        study[key] = [*dict.fromkeys(filter(None, (changes.get(n, n) for n in study[key])))]
        if not study[key]:
            raise _bad(f"composition.{key}", "none of these has a snapshot. Set `source: live`")
    return [
        f"{name} has no snapshot, so "
        + (f"{other} takes its place." if other else "it is left out.")
        for name, other in changes.items()
    ]


def check(config: Config, schema: Path) -> list[str]:
    """Raise for a bad setting, and return what else the user should be told."""
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema.read_bytes()))
    _read_numbers(config, validator)
    if error := jsonschema.exceptions.best_match(validator.iter_errors(config)):
        raise _bad(".".join(map(str, error.absolute_path)), error.message)
    _add_own_tables(config)
    _check_references(config)
    return _drop_live_only(config)
