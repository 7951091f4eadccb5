import csv
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from snakemat.composition.columns import read_formulas
from snakemat.errors import SnakematError
from snakemat.user_tables.numbers import read_numbers
from snakemat.user_tables.table import read_table
from snakemat.user_tables.writing import Additions, write_extended

FORMULAS, GAPS = ["NaN", "Fe2O3", "GaAs"], [0.5, np.nan, -1.25]


def read(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(tmp_path / name, ["gap", "formula"])


def columns(table):
    name, compositions = read_formulas(table, None)
    cells = [cell.strip() for cell in table.text(table.find(name)).to_pylist()]
    return cells, compositions.notes.tolist(), table.numbers(table.find("gap")).tolist()


def assert_clean(table):
    np.testing.assert_equal(columns(table), (FORMULAS, [""] * 3, GAPS))


@pytest.mark.parametrize(
    "text",
    [
        "formula,gap\nNaN,0.5\nFe2O3,na\nGaAs,-1.25\n",
        "formula\tgap\nNaN\t0.5\nFe2O3\t\nGaAs\t-1.25",
        "formula;gap\r\nNaN;0,5\r\nFe2O3;n/a\r\nGaAs;−1,25\r\n",
        "formula,gap\rNaN,0.5\rFe2O3,-\rGaAs,-1.25\r",
        '\ufeff Formula , GAP\nNaN , "0,5"\nFe2O3\nGaAs, "-1,25"\n',
        "Gaps, as measured\ngap\n\nformula;gap\nNaN;0.5\n;\nFe2O3;\n\nGaAs;-1.25\n\n",
        "formula,gap,,\nNaN,5e-1,,\nFe2O3,,,\nGaAs,-1.25,,,\n",
        ",material,gap\n0,NaN,0.5\n1,Fe2O3,\n2,GaAs,-1.25\n",
        "composition,formula,gap\nmixed,NaN,.5\npure,Fe2O3,\npure,GaAs,-1.25\n",
    ],
)
def test_ways_of_saving_text_give_one_result(tmp_path, text):
    assert_clean(read(tmp_path, text))


def test_workbooks_and_parquet_give_the_same_result(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes come first"])
    sheet = book.create_sheet("data")
    for row in (["Gaps"], [], [None, "Formula", "Gap"], [None, "NaN", 0.5], [None, "Fe2O3"]):
        sheet.append(row)
    sheet.append([None, "GaAs", "-1,25"])
    book.save(tmp_path / "t.xlsx")
    pd.DataFrame({"formula": FORMULAS, "gap": GAPS}).to_parquet(tmp_path / "t.parquet")
    for name in ("t.xlsx", "t.parquet"):
        assert_clean(read_table(tmp_path / name, ["gap"]))
    assert read_table(tmp_path / "t.xlsx", ["gap"]).lines.tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("formula,gap\n", "no rows"),
        ("formula,energy\nNaCl,1\n", "no column 'gap'. It has: 'formula', 'energy'"),
        ("formula,gap,gap\nNaCl,1,2\n", "2 columns named 'gap'"),
        ("formula,gap\nNaCl,1\nKCl,1,5\n", "line 3 has more cells"),
        ('formula,gap\nNaCl,1\n"KCl,2\nLiF,3\n', "line 3.*quotation"),
        ("formula;gap\nNaCl;1\nKCl;1,234\n", "line 3: 1,234 may be 1234 or 1.234"),
        ("NaCl,1\nKCl,2\n", "no header"),
        ("host,dopant,gap\nZnO,Al,1\n", "2 columns that look like formulas"),
        ("formula,gap\nSIO2,1\nFE2O3,2\nMGO,3\n", "all in capitals"),
        ("formula,gap\nNaCl,1\n".encode("utf-16"), "not UTF-8"),
    ],
)
def test_an_ambiguous_or_broken_table_names_the_cause(tmp_path, content, cause):
    with pytest.raises(SnakematError, match=cause):
        columns(read(tmp_path, content))


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 30_000_000)
    with pytest.raises(SnakematError, match="unpacks to 30 MB"):
        read_table(tmp_path / "t.xlsx", [])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1 234,5", "2"], [1234.5, 2]),
        (["1.234", "a, b"], [1.234, np.nan]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["－２．５", "−1"], [-2.5, -1]),
        (["1_000", "<3", "2 eV", "inf"], [np.nan] * 4),
    ],
)
def test_a_column_shows_what_its_separators_mean(cells, values):
    np.testing.assert_array_equal(read_numbers(cells, str), values)


def test_own_columns_survive_and_formulas_stay_text(tmp_path):
    table = read(tmp_path, "formula,id,gap,note\nNaN,007,-1.5,=1+1\nGaAs,12,,@x\n")
    for name in ("out.csv", "out.parquet"):
        notes = np.array(["", "why"], object)
        additions = Additions(["gap"], lambda _: np.array([[1.5], [np.nan]]), notes)
        write_extended(table, additions, tmp_path / name)
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines())) == [
        ["formula", "id", "gap", "note", "gap_snakemat", "note_snakemat"],
        ["NaN", "007", "-1.5", "'=1+1", "1.5", ""],
        ["GaAs", "12", "", "'@x", "", "why"],
    ]
    first = pd.read_parquet(tmp_path / "out.parquet").iloc[0].tolist()
    assert first == ["NaN", "007", -1.5, "=1+1", 1.5, None]
