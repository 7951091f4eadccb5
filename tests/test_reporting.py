import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from snakemat.benchmarks.timing import write_results
from snakemat.reporting.change_figures import against_baselines
from snakemat.reporting.figures import save_figure
from snakemat.reporting.labels import composition_stamp
from snakemat.reporting.metrics import scores
from snakemat.reporting.tables import figures, write_table


def outputs(folder, endings=("csv", "md", "tex")):
    return {ending: folder / f"item.{ending}" for ending in endings}


def test_scores():
    found = scores([0, 0, 0, 0, 0], [1, -2, 3, 4, 10])
    assert found == pytest.approx({"mae": 4, "rmse": 26**0.5, "p50": 3, "p90": 7.6, "max": 10})


def test_changes_are_against_brnet_and_the_most_accurate_baseline():
    table = pd.DataFrame(
        {
            "model": ["elemnet", "bnet", "brnet", "ibrnet"],
            "test_mae": [0.5, 0.2, 0.4, 0.3],
            "seconds": [1, 20, 40, 10],
        }
    ).assign(dataset="d", database="D", property="p", rows=9)
    assert against_baselines(table, "test_mae")["change_percent"].tolist() == pytest.approx(
        [-25, 50]
    )
    assert against_baselines(table, "seconds")["change_percent"].tolist() == [-75, -50]


@pytest.mark.parametrize("cut", [{"subsampled": True}, {"stop_after": 99}, {"max_epochs": 100}])
def test_a_reduced_run_says_so_whatever_its_scale_is_called(cut):
    run = {"model": "brnet", "stop_after": 100, "max_epochs": 3000, "subsampled": False, "seed": 0}
    run |= dict.fromkeys(["recipe", "version", "engine", "hardware", "threads"], "x")
    assert "REDUCED" not in composition_stamp(pd.DataFrame([run]), "paper")
    assert "REDUCED" in composition_stamp(pd.DataFrame([run | cut]), "paper")


def test_significant_figures():
    assert [*map(figures, (0.012345, 12.345, 12345.6, 0))] == ["0.0123", "12.3", "12,346", "0.00"]


def test_labels_stay_text_in_markdown_and_latex(tmp_path):
    table = pd.DataFrame({"name": [r"a|<b>_50% \input"], "value": ["1"]})
    paths = outputs(tmp_path)
    write_table(table, table, "Title.", "Stamp.", **paths)
    assert r"| a\|\<b\>\_50% \\input | 1 |" in paths["md"].read_text()
    assert r"a$|$$<$b$>$\_50\% \textbackslash{}input & 1 \\" in paths["tex"].read_text()


def test_a_benchmark_rounds_numpy_numbers_in_a_mixed_column(tmp_path):
    paths = outputs(tmp_path)
    values = [np.float64(1.23456), np.float32(0.5), np.int64(12000), "never"]
    write_results([{"value": value} for value in values], "Title.", "Stamp.", **paths)
    assert "| 1.23 |\n| 0.500 |\n| 12,000 |\n| never |" in paths["md"].read_text()


def test_a_figure_is_drawn_from_the_very_numbers_in_its_csv(tmp_path):
    seen = []

    def draw(numbers):
        seen.extend(numbers["x"].tolist())
        return Figure()

    paths = outputs(tmp_path, ("csv", "pdf", "png"))
    save_figure(draw, pd.DataFrame({"x": np.float32([0.1, -1.6722834])}), "Stamp.", **paths)
    assert seen == pd.read_csv(paths["csv"], float_precision="round_trip")["x"].tolist()
