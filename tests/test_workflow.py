"""The real workflow, on real data, at the tiny scale."""

import shutil

import pandas as pd
import pytest
import yaml

from project import ROOT, Project
from snakemat.benchmarks import gpu
from snakemat.store import load_model

RUN = "composition/runs/ssub/fractions/elemnet-stop40/seed0"
TARGET = f"results/tiny/{RUN}/predictions.parquet"


@pytest.fixture(scope="module")
def finished(tmp_path_factory, mirror):
    project = Project(tmp_path_factory.mktemp("finished") / "my study", mirror)
    project.run()
    return project


@pytest.fixture
def edited(finished):
    """The finished project, whose code and settings are put back afterwards."""
    config = yaml.safe_dump(finished.config)
    yield finished
    shutil.copytree(ROOT / "workflow", finished.folder / "workflow", dirs_exist_ok=True)
    finished.config = yaml.safe_load(config)
    finished.configure()


def test_every_item_is_made_and_marked_as_reduced(finished):
    folder = finished.results / "composition"
    for number in range(1, 6):
        for ending in ("csv", "md", "tex"):
            assert "REDUCED RUN" in (folder / f"table{number}.{ending}").read_text()
        assert "REDUCED RUN" in pd.read_csv(folder / f"fig{number}.csv")["stamp"][0]
        assert (folder / f"fig{number}.pdf").read_bytes().startswith(b"%PDF")
        assert (folder / f"fig{number}.png").read_bytes().startswith(b"\x89PNG")
    for item in ("table1", "table2", "table3", "fig2", "fig3", "fig4", "figS1", "figS4", "figS6"):
        stamp = pd.read_csv(finished.results / f"nanotube/{item}.csv")["stamp"][0]
        assert "Recipe paper, REDUCED RUN" in stamp
        members = {"fig3": "3", "fig4": "3", "table1": "3", "table2": "3", "figS6": "2 or 3"}
        assert f", {members.get(item, '2')} of the paper's 50 instances" in stamp
    assert len(list(finished.results.glob("nanotube/fig*.pdf"))) == 10
    assert not finished.visible_files("checkpoints")
    assert not finished.pending()


def test_table1_accounts_for_every_row(finished):
    table = pd.read_csv(finished.results / "composition/table1.csv").set_index("dataset")
    assert table["rows_in"].to_dict() == {"ssub": 2090, "mp_bulk_modulus": 6307}
    assert table.loc[:, "unreadable":"rows"].sum(axis=1).equals(table["rows_in"])
    assert table.loc["ssub", ["train", "validation", "test"]].tolist() == [97, 11, 12]
    assert table.loc["ssub", ["rows", "not sampled"]].sum() == 1727 - 6  # Cm, Es, Fm, Fr, Po, Ra


def test_table3_is_derived_from_the_test_predictions(finished):
    table = pd.read_csv(finished.results / "composition/table3.csv").set_index("model")
    assert list(table.index) == ["elemnet", "brnet", "control", "ibrnet"]
    run = finished.results / "composition/runs/ssub/fractions/ibrnet-drop1-stop2/seed0"
    rows = pd.read_parquet(run / "predictions.parquet")
    error = (rows["prediction"] - rows["target"]).abs().groupby(rows["split"]).mean()
    history = pd.read_csv(run / "history.csv")
    assert table.loc["ibrnet", "test_mae"] == pytest.approx(error["test"])
    assert history["validation_loss"].min() == pytest.approx(error["validation"], rel=1e-5)
    assert table.loc["ibrnet", "steps"] == 4 * len(history)


def test_transfer_leaves_the_snake_layers_bit_identical(finished):
    def load(scheme):
        return load_model(
            finished.results / f"nanotube/runs/paper/{scheme}/snake16-relu16/nonperiodic0"
        )

    source = load("dftb")
    for scheme in ("ml", "trl", "phys", "range"):
        for name, members in load(scheme).arrays.items():
            same = (members == source.arrays[name][source.card["best_member"]]).all()
            assert same == (scheme != "ml" and name[0] in "12"), (scheme, name)


def test_nanotube_tables_select_as_they_say(finished):
    instances = pd.read_csv(finished.results / "nanotube/metrics.csv")
    rivals = instances.query("scheme == 'phys' and nonperiodic == 0")
    table = pd.read_csv(finished.results / "nanotube/table1.csv").query("scheme == 'phys'")
    for part in ("validation", "test"):
        lowest = rivals.loc[rivals["selection"] == part, f"{part}_mae"].min()
        assert table.loc[table["selection"] == part, f"{part}_mae"].item() == pytest.approx(lowest)


def test_an_own_table_of_tubes_replaces_ours_and_keeps_the_pretraining(edited):
    own = pd.read_csv(edited.results / "nanotube/data/accurate.csv")[["n", "m", "gap"]]
    own.to_csv(edited.folder / "mine.csv", sep=";", index=False)
    edited.configure(nanotube={"accurate_table": "mine.csv"})
    pending = edited.pending()
    assert (pending["train_ensemble"], pending["train_fast"], pending["train"]) == (5, 0, 0)


def test_a_deleted_figure_comes_back_alone(finished):
    (finished.results / "composition/fig4.pdf").unlink()
    assert finished.pending() == {"composition_fig4": 1, "report": 1}
    finished.run()
    assert (finished.results / "composition/fig4.pdf").exists()


def test_a_new_patience_reruns_only_what_depends_on_it(edited):
    edited.configure(composition={"sweep": [[1, 2], [2, 4]]}, threads=2, checkpoint_seconds=5)
    pending = edited.pending("composition")
    del pending["composition"]
    assert pending == {"train": 1, "composition_table2": 1, "composition_metrics": 1}


def test_some_items_can_have_more_seeds_than_the_rest(edited):
    edited.configure(composition={"seeds_by_item": {"table5": [0, 1], "fig3": [0, 1]}})
    pending = edited.pending("composition")
    del pending["composition"], pending["composition_metrics"]
    assert pending == {"train": 3 + 1, "composition_table5": 1, "composition_fig3": 1}


def test_published_figures_are_drawn_again_from_their_numbers_alone(finished, project):
    finished.run("publish")
    assert set(finished.pending("publish")) == {"publish"}  # the copies may have changed since
    published = shutil.copytree(
        finished.results.parent / "published", project.folder / "results/published"
    )
    assert set(project.pending("redraw")) == {"redraw", "redraw_figure"}
    project.run("redraw")
    figures = [path.relative_to(published) for path in published.glob("*/*.png")]
    assert len(figures) == 15
    for figure in figures:
        again = project.folder / "results/redrawn" / figure
        assert again.read_bytes() == (published / figure).read_bytes(), figure


def test_another_machine_adds_a_part_to_what_is_published(finished, project):
    def table(folder, name):
        return pd.read_csv(folder / f"{name}.csv")

    finished.run("publish")
    before = finished.results.parent / "published"
    after = shutil.copytree(before, project.results.parent / "published")
    sweep = {"sweep": [[1, 2], [2, 4]], "swept": ["mp_bulk_modulus", "ssub"]}
    project.configure(report_items=["composition/table2", "composition/table3"])
    project.configure(composition=sweep | {"reuse_published": True})
    pending = project.pending("publish")
    assert (pending["train"], pending["train_trunk"], pending["train_ensemble"]) == (2, 2, 0)

    project.run("publish")
    assert len(table(after, "composition/table2")) == 4
    assert len(table(after, "composition/runs")) == len(table(before, "composition/runs")) + 2
    for name in ("composition/table3.csv", "composition/table3.md", "nanotube/table1.md"):
        assert (after / name).read_text() == (before / name).read_text()
    assert table(after, "claims")["ours"][1:].equals(table(finished.results, "claims")["ours"][1:])
    assert (after / "report.html").read_text().count("<img") == 15

    project.configure(composition={"split_seed": 1})
    assert project.pending("composition_table3")["train"] == 2
    project.configure(scale="other", report_items=["composition/table3"])
    project.configure(composition={"split_seed": 0})
    assert "holds results of the tiny scale" in project.run("publish", fails=True)


def test_the_report_leads_with_claims_that_a_reduced_run_judges_by_direction(finished):
    claims = pd.read_csv(finished.results / "claims.csv").set_index("id")
    # Only the transfer schemes have the three instances that a verdict takes.
    judged = claims["ours"].str.contains(r"\d to \d", na=False)
    assert {*claims.index[judged]} == {
        *("from_scratch", "transfer", "penalty", "reduced_range", "nonperiodic")
    }
    others = claims.loc[~judged, "verdict"].value_counts().to_dict()
    assert others == {"inconclusive": 11, "not run": 2}
    assert claims["basis"].dropna().str.startswith("direction only").all()
    page = (finished.results / "report.html").read_text()
    assert page.index(claims["claim"]["penalty"]) < page.index("Table 1.")
    assert (page.count("<img"), page.count('src="data:'), page.count("<table")) == (15, 15, 10)


def test_figure_code_redraws_and_comments_rerun_nothing(edited):
    edited.edit("reporting/bubble_figure.py", "\nCHANGED = 1\n")
    edited.edit("training/kernels.py", "\n# a remark\n")
    assert edited.pending() == {"composition_fig4": 1, "report": 1}


def test_training_code_reruns_training_and_not_cleaning(edited):
    edited.edit("training/kernels.py", "\nCHANGED = 1\n")
    pending = edited.pending()
    runs = list(edited.results.glob("composition/runs/*/*/*/*"))
    assert (pending["train_trunk"], pending["train"]) == (1, len(runs) - 1)
    assert not {"fetch", "tidy", "clean_and_split", "featurize"} & set(pending)


def test_a_changed_bound_reruns_its_own_data_set(edited):
    edited.configure(datasets={"ssub": {"bounds": [-3, 3]}})
    pending = edited.pending()
    assert (pending["clean_and_split"], pending["train"], pending["composition_table4"]) == (
        1,
        3,
        0,
    )


def test_a_killed_job_resumes_unless_its_settings_changed(project):
    def checkpointed():
        return any(project.visible_files("checkpoints"))

    project.configure(checkpoint_seconds=0, threads=2, composition={"max_epochs": 15})
    project.run(TARGET, "--cores", 1)
    unbroken = pd.read_parquet(project.folder / TARGET)
    shutil.rmtree(project.results / RUN)

    project.kill_when(checkpointed, TARGET)
    assert not project.visible_files(RUN)
    assert "Resuming" in project.run(TARGET, "--cores", 2)
    pd.testing.assert_frame_equal(
        pd.read_parquet(project.folder / TARGET), unbroken, check_exact=True
    )
    shutil.rmtree(project.results / RUN)

    project.kill_when(checkpointed, TARGET)
    project.configure(composition={"learning_rate": 2e-4, "max_epochs": 2})
    assert "Resuming" not in project.run(TARGET)
    rates = pd.read_csv(project.results / RUN / "history.csv")["learning_rate"]
    assert rates.tolist() == pytest.approx([2e-4, 2e-4])


def test_failures_name_their_cause_and_leave_no_output(project):
    project.configure(composition={"learning_rate": 1e30})
    assert "The loss turned NaN" in project.run(TARGET, fails=True)
    assert not project.visible_files(RUN)

    project.configure(files={"qmpy": {"sha256": "a" * 64}})
    assert "Wrong checksum for qmpy==1.4.0" in project.run(TARGET, fails=True)
    assert not project.visible_files("../downloads/qmpy-aaaaaaaaaaaa")

    project.configure(engine="jax")
    assert "Bad setting engine: 'jax' is not one of" in project.run(fails=True)


def test_the_benchmark_scores_the_published_rows_and_labels_its_ensemble(finished):
    finished.run("benchmark")
    row = pd.read_csv(finished.results / "benchmark/table1.csv").iloc[0]
    assert (row["test_rows"], row["best_peer"]) == (732, "CrabNet")  # of 736, as published
    assert row["ensemble_mae"] < row["single_mae"] == pytest.approx(8.692 * row["single_ratio"])
    assert "REDUCED RUN: at most 2 epochs" in row["stamp"]


def test_transfer_is_scored_with_and_without_the_test_compositions(project):
    source = {"pretraining": {"suite": "matbench", "name": "jdft2d"}}
    project.configure(
        published={"steels_yield": source},
        benchmark={"tasks": ["steels_yield"], "curve_rows": [20], "most_epochs": 1},
    )
    project.run("benchmark_fig2")
    curves = pd.read_csv(project.results / "benchmark/fig2.csv")
    assert curves.groupby("start")["train_rows"].agg(list).to_dict() == {
        start: [20, 249] for start in ("scratch", "seen", "withheld")
    }
    assert curves.query("start == 'scratch'")["single_mae"].tolist() != pytest.approx(
        curves.query("start == 'seen'")["single_mae"].tolist()
    )


def test_benchmarks_give_ratios(finished):
    finished.run("benchmark_step", "benchmark_ensemble", "benchmark_commands")
    commands = pd.read_csv(finished.results / "benchmark/commands.csv").set_index("from")
    assert list(commands.index) == ["shell", "Python"]
    assert commands["GB"].between(0.05, 2).all()
    growth = commands["seconds_for_tenfold"] / commands["seconds"]
    assert commands["time_growth"].tolist() == pytest.approx(growth.tolist())
    ensemble = pd.read_csv(finished.results / "benchmark/ensemble.csv").iloc[0]
    assert ensemble["times_faster"] == pytest.approx(
        ensemble["ours_per_second"] / ensemble["eager_per_second"]
    )
    step = pd.read_csv(finished.results / "benchmark/step.csv").iloc[0]
    assert step["times_faster_than_keras"] == pytest.approx(step["keras_ms"] / step["ours_ms"])


def test_the_default_commands_are_timed_in_a_folder_of_their_own(finished):
    finished.run("benchmark_defaults")
    waits = pd.read_csv(finished.results / "benchmark/defaults.csv").fillna("")
    assert waits["case"].tolist() == [
        *("", "12 formulas", "10 formulas"),
        *("everything after the downloads", "nothing to do", "one figure deleted"),
    ]
    assert waits["GB"][0] < 0.1 < waits["GB"][1]  # --help loads no numerical library
    assert not (finished.results.parent / "quick").exists()


def test_the_gpu_benchmark_insists_on_a_gpu_and_its_checks_hold_on_a_cpu(finished, tmp_path):
    assert "sees no GPU" in finished.run("benchmark_gpu", fails=True)
    data = finished.results / "composition/data/ssub"
    inputs = {"rows": data / "rows.parquet", "matrix": data / "fractions.npy", "summary": None}
    outputs = {ending: tmp_path / f"gpu.{ending}" for ending in ("csv", "md", "tex")}
    tubes = finished.results / "nanotube/data/dftb_rows.csv"
    gpu.compare(**inputs, tubes=tubes, steps=1, rounds=1, device="cpu", **outputs)
    values = pd.read_csv(outputs["csv"])["value"]
    assert (values[:2] > 0).all()
    assert (values[2:] < 0.01).all()
