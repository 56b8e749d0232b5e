"""Sweeps, here and through executors."""

import csv
import io
from decimal import Decimal

import pytest
import stategraph as sg

RIVERS = {"monks": range(1, 6), "monsters": "1..monks", "seats": [2, "monks + 1"]}


def test_the_rows_are_the_commands(stategraph):
    flags = ["--set=monks=1..5", "--set=monsters=1..monks", "--set=seats=2,monks + 1"]
    expected = list(
        csv.reader(io.StringIO(stategraph("sweep", "monks-and-monsters", "--no-count", *flags)))
    )
    table = sg.sweep("monks-and-monsters", count="skip", **RIVERS)
    rows = [
        ["" if it is None else str(it) for it in row]
        for row in zip(*table.to_dict().values(), strict=True)
    ]
    assert [table.columns, *rows] == expected


def test_counts_are_exact_at_any_size():
    counts = [sg.Puzzle("hanoi", discs=n).explore().solutions().count() for n in range(1, 7)]
    small, middling, large = (sg.sweep("hanoi", discs=range(1, n)) for n in (5, 6, 7))
    assert str(small.to_pandas()["solutions"].dtype) == "Int64"
    assert large.to_pandas()["solutions"].tolist() == large["solutions"] == counts
    assert middling.to_polars()["solutions"].to_list() == list(map(Decimal, counts[:5]))
    assert large.to_arrow()["solutions"].to_pylist() == list(map(str, counts))


def test_a_puzzle_keeps_its_other_parameters_and_values_may_be_lists_or_texts():
    table = sg.sweep(sg.Puzzle("water-jugs", target=2), {"holds": [[3, 5], (4, 6)]})
    assert (table["holds"], table["shortest_length"]) == (["[3, 5]", "[4, 6]"], [2, 2])
    text = 'goal = "n == len(word)"\ntext = { word = "" }\nstate = { n = { max = 9, start = 0 } }\n'
    puzzle = sg.Puzzle.from_toml(text + 'move = [{ name = "up", when = "n < 9", do = "n += 1" }]')
    table = sg.sweep(puzzle, word=["@me", "1..20", "7"])
    assert (table["word"], table["shortest_length"]) == (["@me", "1..20", "7"], [3, 5, 1])


def test_a_row_that_goes_wrong_says_so():
    with pytest.warns(sg.Note, match="1 of 3 rows reached a limit"):
        table = sg.sweep("hanoi", discs=[-1, 2, 5], max_states=100)
    assert table["states"] == [None, 9, None]
    assert [error is None for error in table["error"]] == [False, True, False]


@pytest.mark.parametrize(
    "params", [{"disks": [1]}, {"discs": []}, {"discs": range(0)}, {"discs": "3..1"}]
)
def test_a_sweep_that_is_wrong_throughout_is_refused(params):
    with pytest.raises(sg.InputError):
        sg.sweep("hanoi", params)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_executor_gives_the_same_table_with_no_file_to_read(executor, tmp_path):
    file = tmp_path / "river.toml"
    file.write_text(sg.Puzzle("monks-and-monsters").to_toml(), encoding="utf-8")
    puzzle = sg.Puzzle(file)
    file.unlink()
    options = {"count": "skip", "max_depth": 9, **RIVERS}
    assert (
        sg.sweep(puzzle, executor=executor, **options).to_dict()
        == sg.sweep(puzzle, **options).to_dict()
    )
    with pytest.raises(sg.LimitError, match="of 40 rows") as raised:
        sg.sweep(
            "grid-walk",
            side=[2, *(f"18 + 0 * {n}" for n in range(39))],
            count="full",
            timeout=3,
            executor=executor,
        )
    assert raised.value.finished["solutions"][0] == 2
