"""Graphs from Python functions, from networkx and from tables."""

import dataclasses
import itertools
import random
from decimal import Decimal

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import stategraph as sg


def flips(stack):
    for k in range(2, len(stack) + 1):
        yield k, stack[k - 1 :: -1] + stack[k:]


@pytest.mark.parametrize("seed", range(20))
def test_a_function_gives_the_graph_of_a_plain_search(seed):
    rng = random.Random(seed)
    pool = [(), -1, -2, 0.5, "a", b"a", (1, 2), (2, 1), frozenset({1}), *range(2, 30)]
    onward = {state: rng.sample(pool, 3) for state in pool}
    expected = nx.DiGraph(onward)
    expected.remove_edges_from(list(nx.selfloop_edges(expected)))
    order = list(nx.bfs_tree(expected, "a"))
    graph = sg.explore("a", lambda state: [("", it) for it in onward[state]])
    assert [graph.state(it) for it in range(len(graph.states))] == order
    pairs = zip(graph.moves["source"], graph.moves["target"], strict=True)
    assert {(order[a], order[b]) for a, b in pairs} == set(expected.subgraph(order).edges)


def test_states_come_back_as_the_objects_that_they_were():
    @dataclasses.dataclass(frozen=True)
    class Square:
        n: int

    start = Square(0)
    graph = sg.explore(
        start, lambda it: [("on", Square((it.n + 1) % 5))], Square(3), label=lambda it: f"#{it.n}"
    )
    solution = graph.solve()
    assert solution.states[0] is start is graph.to_igraph().vs[0]["state"]
    assert solution.labels == ["#0", "#1", "#2", "#3"]
    assert nx.shortest_path(graph.to_networkx(), start, Square(3)) == solution.states
    assert graph.verify(solution.states) and graph.verify(solution.moves)
    assert not graph.verify([start, Square(2), Square(3)])


@pytest.mark.parametrize(
    "goal", [(0, 1, 2, 3), [(0, 1, 2, 3)], {(0, 1, 2, 3)}, lambda it: it == (0, 1, 2, 3)]
)
def test_a_goal_is_a_state_some_states_or_a_function(goal):
    assert sg.explore((3, 2, 1, 0), flips, goal=goal).solve().moves == ["4"]


@pytest.mark.parametrize("goal", [(2, 5), frozenset({2, 5}), range(2, 6, 3), iter([2, 5])])
def test_several_goals_come_in_any_collection(goal):
    assert sg.explore(0, lambda n: [("", (n + 1) % 7)], goal).goals == [2, 5]


def test_a_list_that_was_meant_as_a_tuple_is_remarked_on():
    with pytest.warns(sg.Note, match="no goal is a tuple"):
        sg.explore((1, 0), flips, goal=[0, 1])


def test_costs_are_exact_whatever_their_type():
    costs = [0.1, Decimal("0.2"), np.float32(0.5), np.int64(2), 10**25, -(10**25), True]
    graph = sg.explore(0, lambda n: [[None, n + 1, costs[n]]] if n < len(costs) else [], len(costs))
    assert (graph.solve().cost, graph.solve().moves[0]) == (3.8, "")


def test_an_endless_space_is_explored_in_part():
    def moves(n):
        return [("double", 2 * n), ("add", n + 1)]

    assert len(sg.explore(1, moves, 100, stop_at_goal=True).solve()) == 8
    assert sg.explore(1, moves, max_depth=3).summary["complete"] is False
    with pytest.raises(sg.LimitError, match="1,000 states"):
        sg.explore(1, moves, max_states=1000)


class Mine(Exception):
    pass


class Touchy:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        raise Mine


def fail(*_):
    raise Mine


@pytest.mark.parametrize(
    "call",
    [
        lambda: sg.explore(0, fail),
        lambda: sg.explore(0, lambda n: (("", n + 1 if n < 9999 else fail()) for _ in "a")),
        lambda: sg.explore((0, 1), flips, goal=fail),
        lambda: sg.explore((0, 1), flips, label=fail),
        lambda: sg.explore(Touchy(), lambda _: [("", Touchy())]),
        lambda: sg.explore((0, 1), flips, (1, 0)).solutions(via=fail),
        lambda: sg.explore(0, lambda _: sg.explore(0, fail)),
    ],
)
def test_an_exception_in_the_users_code_comes_out_as_itself(call):
    with pytest.raises(Mine) as raised:
        call()
    assert raised.traceback[-1].name in ("fail", "__eq__")
    assert len(sg.explore((0, 1, 2), flips).states) == 6


@pytest.mark.parametrize(
    ("item", "error", "words"),
    [
        (5, sg.InputError, r"must yield \(name, state\)"),
        (("a", 1, 2, 3), sg.InputError, "must yield"),
        (("a", 1, float("inf")), sg.InputError, "the cost inf"),
        (("a", [1]), TypeError, "unhashable"),
    ],
)
def test_a_move_that_is_none_is_named(item, error, words):
    with pytest.raises(error, match=words):
        sg.explore(0, lambda _: [item])


def test_a_function_may_use_the_package_itself():
    def moves(discs):
        return (
            [("more", discs + 1, len(sg.Puzzle("hanoi", discs=discs).solve()))] if discs < 4 else []
        )

    assert sg.explore(1, moves, 4).solve().cost == 1 + 3 + 7


def test_nodes_that_print_alike_stay_apart():
    graph = sg.from_networkx(nx.path_graph([1, "1", (1,)]), 1, (1,))
    assert graph.solve().states == [1, "1", (1,)]
    assert graph.solutions(avoid="1").count() == 0


def test_nodes_are_one_just_where_python_says_so():
    alike = ["", "\0", -1, 2**70, "x" * 15, "x" * 16, "\ud800", 1]
    graph = sg.from_edges([*itertools.pairwise(alike), (1.0, 2), (np.int64(2), 3)], "", 3)
    assert graph.solve().states == [*alike, 2, 3]


def test_networkx_says_which_way_edges_go_and_what_they_cost():
    mine = nx.MultiDiGraph(name="Roads")
    mine.add_edge("a", "b", weight=5, km=1, type="undirected", move="slow")
    mine.add_edge("a", "b", weight=2, km=7, move="fast")
    with pytest.warns(sg.Note, match="1 parallel move merged"):
        by = {cost: sg.from_networkx(mine, "a", "b", cost=cost) for cost in ("weight", "km", None)}
    assert [(it.solve().cost, it.solve().moves) for it in by.values()] == [
        (2, ["fast"]),
        (1, ["slow"]),
        (1, ["slow"]),
    ]
    assert repr(by["km"]) == "<Graph of Roads: 2 states, 1 move>"
    with pytest.raises(sg.InputError, match="no edge has a value under `miles`"):
        sg.from_networkx(mine, "a", cost="miles")
    with pytest.raises(sg.InputError, match="no node 'z'"):
        sg.from_networkx(mine, "a", ["b", "z"])


def test_a_graph_comes_back_from_networkx_and_from_its_table_of_moves():
    graph = sg.Puzzle("bridge-and-torch").explore()
    for again in (
        sg.from_networkx(graph.to_networkx(), 0, graph.goals),
        sg.from_edges(graph.moves, 0, graph.goals),
        sg.from_edges(graph.moves.to_pandas(), 0, graph.goals),
        sg.from_edges(graph.moves.to_polars(), 0, graph.goals),
    ):
        assert again.moves.to_dict() == graph.moves.to_dict()


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_a_table_is_read_as_a_file_is(frame):
    edges = frame({"From": [7, 8, 7], "To": [8, 9, 9], "Weight": [0.25, None, 4.0]})
    with pytest.warns(sg.Note, match="missing on 1 of 3 edges"):
        solution = sg.from_edges(edges, 9, 7, undirected=True).solve(cheapest=True)
    assert (solution.states, solution.cost) == ([9, 8, 7], 1.25)
    assert {type(node) for node in solution.states} == {int}
    with pytest.raises(sg.InputError, match="edge 1 has no target"):
        sg.from_edges(frame({"source": [1, 2], "target": [2, None]}), 1)
    with pytest.raises(sg.InputError, match="name them with `source=` and `target=`"):
        sg.from_edges(frame({"a": [1], "b": [2]}), 1)
