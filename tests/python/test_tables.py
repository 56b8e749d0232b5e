"""The tables and the graph in other libraries, against the exported files."""

import io
import json
import subprocess
import sys

import duckdb
import networkx as nx
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import stategraph as sg
from scipy.sparse.csgraph import shortest_path

GRAPHS = {
    "river": lambda: sg.Puzzle("bridge-and-torch").explore(),
    "large": lambda: sg.Puzzle("hanoi", discs=10).explore(),
    "partial": lambda: sg.Puzzle("hanoi").explore(max_depth=2),
    "folded": lambda: sg.Puzzle("tic-tac-toe").explore(fold=True),
    "decimal": lambda: sg.from_edges([("é", "NA", 0.5), ("NA", "007", 2)], "é", "007"),
    "one state": lambda: sg.explore("alone", lambda _: []),
}


@pytest.fixture(params=GRAPHS)
def graph(request):
    return GRAPHS[request.param]()


def as_text(value):
    if value is None or value is pd.NA:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


@pytest.mark.parametrize("which", ["states", "moves"])
def test_every_library_gets_the_cells_of_the_csv(graph, which, tmp_path):
    graph.export(tmp_path / "table.csv", f"{which}-csv")
    expected = pd.read_csv(tmp_path / "table.csv", dtype=str, keep_default_na=False).to_dict("list")
    table = getattr(graph, which)
    for columns in (
        table.to_dict(),
        {name: table[name] for name in table.columns},
        table.to_pandas().to_dict("list"),
        table.to_polars().to_dict(as_series=False),
        pa.table(table).to_pydict(),
    ):
        assert list(columns) == list(expected)
        assert {name: list(map(as_text, cells)) for name, cells in columns.items()} == expected


def test_columns_are_typed():
    graph = sg.Puzzle("triangle-solitaire").explore()
    states, moves = graph.states.to_pandas(), graph.moves.to_pandas()
    assert states.dtypes.astype(str).tolist()[:7] == [
        "int64",
        "str",
        "category",
        "int64",
        "Int64",
        "bool",
        "int64",
    ]
    assert moves.dtypes.astype(str).tolist() == ["int64", "int64", "category", "int64", "bool"]
    assert states["to_goal"].isna().sum() == graph.states["to_goal"].count(None) > 0
    assert graph.moves.to_polars().schema["move"] == pl.Categorical


def test_a_frame_can_be_changed_and_outlives_its_graph():
    states = sg.Puzzle("hanoi").explore().states
    frame = states.to_pandas()
    frame.loc[0, ["depth", "to_goal", "label"]] = [9, 9, "mine"]
    assert states["depth"][0] == 0
    del states
    assert frame.loc[0, "depth"] == 9 and frame["depth"].iloc[-1] == 7


def test_duckdb_reads_a_table_as_it_is():
    moves = sg.Puzzle("hanoi").explore().moves  # noqa: F841
    assert duckdb.sql("select count(*) from moves where on_shortest").fetchall() == [(7,)]


def test_pandas_needs_no_pyarrow():
    script = """
import sys
sys.modules["pyarrow"] = None
import stategraph as sg
print(sg.Puzzle("hanoi").explore().states.to_pandas().to_csv(index=False), end="")
"""
    without = pd.read_csv(io.BytesIO(subprocess.check_output([sys.executable, "-c", script])))
    assert without["label"].tolist() == sg.Puzzle("hanoi").explore().states["label"]


@pytest.mark.parametrize("name", ["river", "partial", "folded"])
def test_networkx_gets_the_graph_of_the_json(name, tmp_path):
    graph = GRAPHS[name]()
    graph.export(tmp_path / "graph.json")
    expected = nx.node_link_graph(json.loads((tmp_path / "graph.json").read_bytes()))
    ours = graph.to_networkx()
    assert [ours.nodes[it].pop("id") for it in ours] == list(expected)
    assert (ours.nodes, ours.succ, ours.pred) == (expected.nodes, expected.succ, expected.pred)
    assert ours.graph == {"name": graph.name, "start": 0, "goals": graph.goals}
    ours.edges[0, 1]["cost"] = 99
    ours.add_edge(0, "new")
    assert ours.pred[1][0]["cost"] == 99 and ours.number_of_edges() == len(graph.moves) + 1


def test_igraph_gets_the_tables(graph):
    ours, moves = graph.to_igraph(), graph.moves.to_dict()
    assert ours.get_edgelist() == list(zip(moves.pop("source"), moves.pop("target"), strict=True))
    assert all(ours.es[name] == cells for name, cells in moves.items() if cells)
    assert all(ours.vs[name] == cells for name, cells in graph.states.to_dict().items())
    assert ours.is_directed() and not graph.to_igraph(attributes=False).es.attributes()


def test_scipy_gets_the_costs(graph):
    matrix, moves = graph.to_scipy().tocoo(), graph.moves
    assert matrix.shape == (len(graph.states),) * 2
    assert [it.tolist() for it in (matrix.row, matrix.col, matrix.data)] == [
        moves[it] for it in ("source", "target", "cost")
    ]


def test_a_free_move_is_still_a_move_to_scipy():
    matrix = sg.from_edges([("a", "b", 0), ("b", "c", 2)], "a").to_scipy()
    assert shortest_path(matrix, indices=0).tolist() == [0, 0, 2]
