"""networkx, pandas and igraph read our files, and we read theirs."""

import contextlib
import csv
import json
import math
import re
from pathlib import Path

import igraph
import networkx as nx
import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
BUILT_IN = sorted(path.stem for path in (ROOT / "src/puzzle/builtin").glob("*.toml"))
AWKWARD = ['say "hi", twice', "back\\slash", "<a> &lt; & b", "和尚", "two\nlines", "=1+1", "007"]


def export_all(stategraph, folder, *puzzle):
    for kind, name in [
        ("json", "graph.json"),
        ("graphml", "graph.graphml"),
        ("states-csv", "states.csv"),
        ("moves-csv", "moves.csv"),
    ]:
        stategraph("export", *puzzle, "--format", kind, "-o", folder / name)


def load_json(folder):
    return nx.node_link_graph(json.loads((folder / "graph.json").read_bytes()))


@pytest.mark.parametrize("puzzle", BUILT_IN)
def test_every_tool_reads_the_same_graph(stategraph, tmp_path, puzzle):
    small = ["--set=board=o.oo oooo oooo"] if puzzle == "peg-solitaire" else []
    export_all(stategraph, tmp_path, puzzle, *small)
    graph = load_json(tmp_path)
    assert type(graph) is nx.DiGraph
    assert (len(graph), graph.size()) == (graph.graph["states"], graph.graph["moves"])
    depths = nx.single_source_shortest_path_length(graph, graph.graph["start"])
    assert dict(graph.nodes(data="depth")) == depths
    edges = {(s, t): dict(data) for s, t, data in graph.edges(data=True)}
    nodes = {}
    for node, data in graph.nodes(data=True):
        fields = {**data, **data["state"]}
        nodes[node] = {k: v for k, v in fields.items() if k != "state" and v is not None}

    graphml = nx.read_graphml(tmp_path / "graph.graphml", node_type=int)
    assert dict(graphml.nodes(data=True)) == nodes
    assert {(s, t): data for s, t, data in graphml.edges(data=True)} == edges

    theirs = igraph.Graph.Read_GraphML(str(tmp_path / "graph.graphml"))
    assert theirs.is_directed()
    assert {edge.tuple: edge.attributes() for edge in theirs.es} == edges
    for vertex in theirs.vs:
        assert nodes[vertex.index].items() <= vertex.attributes().items()

    # With no options, pandas takes no label or name for a number or a missing value.
    states = pd.read_csv(tmp_path / "states.csv", index_col="id")
    assert {node: row.dropna().to_dict() for node, row in states.iterrows()} == nodes
    moves = pd.read_csv(tmp_path / "moves.csv", index_col=["source", "target"])
    assert moves.to_dict("index") == edges
    assert (moves["cost"].dtype, moves["on_shortest"].dtype) == ("int64", "bool")


def test_awkward_text_comes_out_as_typed(stategraph, tmp_path):
    chain = pd.DataFrame({"source": AWKWARD[:-1], "target": AWKWARD[1:], "move": AWKWARD[1:]})
    chain.to_csv(tmp_path / "chain.csv")
    export_all(stategraph, tmp_path, tmp_path / "chain.csv", "--from", AWKWARD[0])
    for graph in load_json(tmp_path), nx.read_graphml(tmp_path / "graph.graphml"):
        assert [label for _, label in graph.nodes(data="label")] == AWKWARD
        assert [move for *_, move in graph.edges(data="move")] == AWKWARD[1:]
    assert igraph.Graph.Read_GraphML(str(tmp_path / "graph.graphml")).vs["label"] == AWKWARD
    guarded = [f"'{text}" if text.startswith("=") else text for text in AWKWARD]
    assert pd.read_csv(tmp_path / "states.csv", dtype=str)["label"].tolist() == guarded
    with (tmp_path / "states.csv").open(encoding="utf-8", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == list("0123456")


def test_a_count_past_what_a_float_holds_stays_exact(stategraph, tmp_path):
    grid = nx.grid_2d_graph(60, 60)
    (tmp_path / "grid.json").write_text(json.dumps(nx.node_link_data(grid)))
    export_all(stategraph, tmp_path, tmp_path / "grid.json", "--from", "[0,0]", "--to", "[59,59]")
    assert int(load_json(tmp_path).graph["shortest_solutions"]) == math.comb(118, 59)


@pytest.mark.parametrize("key", ["edges", "links"])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_we_find_what_networkx_finds_in_its_own_files(stategraph, tmp_path, kind, key):
    graph = kind(nx.les_miserables_graph())
    graph.add_edge("Valjean", "Javert", weight=1)
    (tmp_path / "graph.json").write_text(json.dumps(nx.node_link_data(graph, edges=key)))
    nx.to_pandas_edgelist(graph).to_csv(tmp_path / "graph.csv")
    ends = ["Napoleon", "Brujon"]
    for file in [["graph.json"], ["graph.csv", *([] if graph.is_directed() else ["--undirected"])]]:
        options = [*file[1:], "--from", ends[0], "--to", ends[1], "--no-count", "--json"]
        summary = json.loads(stategraph("analyze", tmp_path / file[0], *options))
        assert summary["states"] == len(graph)
        assert summary["shortest_length"] == nx.shortest_path_length(graph, *ends)
        assert summary["cheapest_cost"] == nx.shortest_path_length(graph, *ends, weight="weight")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_decimal_costs_come_through_every_format_that_networkx_and_igraph_write(
    stategraph, tmp_path, kind
):
    graph = kind(nx.les_miserables_graph())
    for *_, data in graph.edges(data=True):
        data["weight"] /= 8
    nx.write_graphml(graph, tmp_path / "networkx.graphml")
    nx.write_edgelist(graph, tmp_path / "dicts.txt")
    nx.write_weighted_edgelist(graph, tmp_path / "weighted.txt")
    theirs = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
    theirs.write_graphml(str(tmp_path / "igraph.graphml"))
    theirs.write_ncol(str(tmp_path / "igraph.ncol"))
    expected = nx.shortest_path_length(graph, "Brujon", "Napoleon", weight="weight")
    for file in tmp_path.iterdir():
        is_told = graph.is_directed() or file.suffix == ".graphml"
        options = ["--from=Brujon", "--to=Napoleon", *([] if is_told else ["--undirected"])]
        found = json.loads(stategraph("solve", file, *options, "--cheapest", "--json"))
        assert found["cost"] == expected, file.name


def test_the_snippet_for_names_keeps_those_that_look_like_missing_values(stategraph, tmp_path):
    source = ROOT / "tests/data/inputs/names-like-missing.csv"
    stategraph("analyze", source, "--from", "NA", "--out", tmp_path)
    page = (ROOT / "docs/notebooks.md").read_text(encoding="utf-8")
    (snippet,) = re.findall(r"```python\n([^`]*keep_default_na[^`]*)```", page)
    names = {"pd": pd}
    with contextlib.chdir(tmp_path):
        exec(snippet, names)  # noqa: S102
    assert names["states"]["name"].tolist() == names["states"]["label"].tolist()
    assert names["states"]["name"].tolist() == ["NA", "None", "007"]
    assert names["states"]["to_goal"].isna().all()


def test_our_file_is_whole_after_networkx_saves_it_again(stategraph, tmp_path):
    export_all(stategraph, tmp_path, "bridge-and-torch")
    (tmp_path / "again.json").write_text(json.dumps(nx.node_link_data(load_json(tmp_path))))
    again = stategraph("export", tmp_path / "again.json", "--format", "json")
    assert again == (tmp_path / "graph.json").read_text(encoding="utf-8")
