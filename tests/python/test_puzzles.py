"""Puzzles, summaries, files and verdicts, against the command."""

import doctest
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
import stategraph as sg

SMALL = sorted(sg.puzzles().keys() - {"peg-solitaire"})
COUNTER = """
goal = "n == top"
[params]
top = 3
[state]
n = { max = "top", start = 0 }
[[move]]
name = "up"
when = "n < top"
do = "n += 1"
"""


@pytest.mark.parametrize("name", SMALL)
def test_the_summary_is_the_commands(stategraph, name):
    expected = json.loads(stategraph("analyze", name, "--json", "--no-count"))
    expected["shortest_solutions"] = int(expected["shortest_solutions"])
    summary = sg.Puzzle(name).explore().summary
    assert summary == expected and list(summary) == list(expected)


def test_changing_a_summary_leaves_the_graph_alone():
    graph = sg.Puzzle("hanoi").explore()
    graph.summary["layers"].clear()
    assert sum(graph.summary["layers"]) == 27


def test_the_report_is_the_commands(stategraph):
    assert sg.Puzzle("water-jugs").explore().report() == stategraph("analyze", "water-jugs")


@pytest.mark.parametrize("holds", [[3, 7], (3, 7), np.array([3, 7]), range(3, 8, 4), "[3, 2 + 5]"])
def test_a_parameter_is_any_value_that_python_would_write_it_as(holds):
    assert sg.Puzzle("water-jugs", holds=holds, target=np.int8(5)).params["holds"] == [3, 7]


def test_a_text_parameter_is_taken_as_it_is():
    board = "#####\n#@$.#\n#####"
    assert len(sg.Puzzle("sokoban", board=board).solve()) == 1


def test_a_puzzle_comes_from_text_or_a_file_and_survives_pickling(tmp_path):
    (tmp_path / "counter.toml").write_text("\ufeff" + COUNTER, encoding="utf-8", newline="\r\n")
    from_file = sg.Puzzle(tmp_path / "counter.toml", top=5)
    (tmp_path / "counter.toml").unlink()
    from_text = sg.Puzzle.from_toml(COUNTER).with_params(top=5)
    for puzzle in from_file, from_text, sg.Puzzle.from_toml(from_text.to_toml()):
        assert pickle.loads(pickle.dumps(puzzle)).solve().moves == ["up"] * 5
    assert from_file.name == "counter"
    assert len(from_file.with_goal("n == 2").solve()) == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sg.Puzzle("hanoy"), "did you mean `hanoi`"),
        (lambda: sg.Puzzle("hanoi", disks=4), "discs"),
        (lambda: sg.Puzzle("hanoi", discs=2.5), "whole numbers"),
        (lambda: sg.Puzzle(COUNTER), "from_toml"),
        (lambda: sg.Puzzle("missing.toml"), "missing.toml"),
        (lambda: sg.Puzzle("hanoi").explore(max_depth=-1), "max_depth"),
        (lambda: sg.Puzzle("hanoi").explore(max_memory="lots"), "max_memory"),
        (lambda: sg.Puzzle("hanoi").explore(timeout=float("nan")), "timeout"),
        (lambda: sg.Puzzle("hanoi").explore().state(27), "no state has the id 27"),
        (lambda: sg.Puzzle("hanoi").explore().export("graph.csv"), 'format="dot"'),
        (lambda: sg.Puzzle("hanoi").explore().export("graph", "yaml"), "states-csv"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(sg.InputError, match=words):
        call()


def test_an_error_has_its_place_even_in_another_process():
    with pytest.raises(sg.InputError) as raised:
        sg.Puzzle.from_toml(COUNTER.replace("n < top", "m < top"))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.origin, error.line) == ("puzzle", 9) and "^" in str(error)


def test_a_misspelt_limit_is_refused():
    with pytest.raises(TypeError, match="time_out"):
        sg.Puzzle("hanoi").explore(time_out=1)


@pytest.mark.parametrize("format", ["dot", "json", "graphml", "states-csv", "moves-csv"])
def test_an_export_is_the_commands(stategraph, tmp_path, format):
    sg.Puzzle("bridge-and-torch").explore().export(tmp_path / "file", format)
    expected = stategraph("export", "bridge-and-torch", "--format", format)
    assert (tmp_path / "file").read_text(encoding="utf-8") == expected


@pytest.mark.parametrize("options", [{}, {"max_depth": 3}, {"fold": True}])
def test_a_graph_reads_back(tmp_path, options):
    graph = sg.Puzzle("tic-tac-toe").explore(**options)
    graph.export(tmp_path / "graph.json")
    again = sg.read(tmp_path / "graph.json")
    assert again.summary == graph.summary and again.moves.to_dict() == graph.moves.to_dict()


def test_a_failed_write_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match="cannot write"):
        sg.Puzzle("hanoi").explore().export(tmp_path / "no" / "graph.json")


def test_a_file_has_its_ends_named_and_its_notes_are_warnings(tmp_path):
    (tmp_path / "roads.csv").write_text("a,b,km\n1,2,0.1\n2,3,0.2\n1,3,1\n9,1,1\n")
    with pytest.raises(sg.InputError, match='`source="a"` `target="b"`'):
        sg.read(tmp_path / "roads.csv", "x")
    with pytest.warns(sg.Note, match="left out 1 of 4 nodes") as notes:
        graph = sg.read(tmp_path / "roads.csv", 1, 3, source="a", target="b", cost="km")
    assert notes[0].filename == __file__
    assert graph.solve(cheapest=True).cost == 0.3
    assert graph.solutions(via=2).count() == 1


def test_a_huge_puzzle_is_explored_only_as_far_as_its_solution():
    puzzle = sg.Puzzle("sliding-tiles", rows=4, cols=4)
    assert len(puzzle.with_goal("cell[0] == 2").solve()) < 12


def test_verify_takes_a_solution_in_any_form(stategraph, tmp_path):
    puzzle = sg.Puzzle("farmer-fox-chicken-grain")
    solution, file = puzzle.solve(), tmp_path / "claim.txt"
    file.write_text(str(solution), encoding="utf-8")
    expected = json.loads(stategraph("verify", "farmer-fox-chicken-grain", file, "--json"))
    for claim in solution, solution.moves, solution.states, str(solution), file:
        verdict = puzzle.verify(claim)
        assert verdict and verdict == expected == puzzle.explore().verify(claim)
    assert str(verdict) == "Right: 7 moves.\nIt is a shortest solution."


def test_a_wrong_or_unfinished_solution_is_false_and_says_why():
    puzzle = sg.Puzzle("farmer-fox-chicken-grain")
    wrong, unfinished = puzzle.verify(["farmer fox"]), puzzle.verify(["farmer chicken", "farmer"])
    assert not wrong and wrong.step == 1 and "grain" in wrong.reason
    assert not unfinished and unfinished["moves_left"] == 5
    assert not puzzle.verify([])


@pytest.mark.parametrize("module", ["", "._puzzle", "._sources", "._sweep"])
def test_the_examples_in_the_docstrings_hold(module):
    results = doctest.testmod(sys.modules["stategraph" + module])
    assert results.attempted and not results.failed


def test_other_libraries_are_imported_only_when_asked_for_and_a_missing_one_is_named():
    script = """
import sys
import stategraph as sg
graph = sg.Puzzle("hanoi").explore()
graph.summary, graph.solutions().count(), repr(graph.states), graph.states.__arrow_c_stream__()
others = {"pandas", "polars", "networkx", "igraph", "scipy", "numpy", "pyarrow", "pygraphviz"}
assert not others & sys.modules.keys()
sys.modules.update(dict.fromkeys(others))
for name in "pandas", "polars", "networkx", "igraph", "scipy":
    try:
        getattr(graph.states if name.startswith("p") else graph, f"to_{name}")()
    except ImportError as error:
        print(f"pip install {name}" in str(error))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n" * 5
