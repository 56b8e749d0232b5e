"""Questions about solutions, against the command and against networkx."""

import csv
import io
import itertools
import json
import random
import warnings

import networkx as nx
import pytest
import stategraph as sg

FILTERS = [
    ({}, []),
    ({"via": "peg[2] == 1", "max_length": 14}, ["--via", "peg[2] == 1", "--max-length", 14]),
    (
        {"via": ["peg == [1, 1, 1]", "peg == [2, 1, 0]"]},
        ["--via", "peg == [1, 1, 1]", "--via", "peg == [2, 1, 0]"],
    ),
    (
        {"avoid": "peg == [1, 1, 0]", "shortest": True},
        ["--avoid", "peg == [1, 1, 0]", "--shortest"],
    ),
    ({"min_length": 9, "max_cost": 12}, ["--min-length", 9, "--max-cost", 12]),
]


@pytest.mark.parametrize(("filters", "flags"), FILTERS)
def test_every_answer_is_the_commands(stategraph, filters, flags):
    def solved(*more):
        lines = stategraph("solve", "hanoi", "--json", *flags, *more).splitlines()
        return [json.loads(line) for line in lines]

    def through(flag):
        rows = csv.DictReader(io.StringIO(stategraph("count", "hanoi", flag, *flags)))
        return [int(row["solutions"]) for row in rows]

    def fields(some):
        return [
            {
                "length": len(it),
                "cost": it.cost,
                "states": it.states,
                "moves": it.moves,
                "ids": it.ids,
            }
            for it in some
        ]

    solutions = sg.Puzzle("hanoi").explore().solutions(**filters)
    counted = json.loads(stategraph("count", "hanoi", "--by-length", "--json", *flags))
    assert solutions.count() == int(counted["solutions"]) > 0
    assert solutions.by_length() == {int(k): int(v) for k, v in counted["by_length"].items()}
    assert solutions.per_state() == through("--per-state")
    assert solutions.per_move() == through("--per-move")
    assert fields(solutions) == solved("--all")
    assert fields([solutions.shortest(), solutions.longest()]) == solved() + solved("--longest")
    assert fields(solutions.best(5, by="cost")) == solved("--best", 5, "--cheapest")
    assert fields(solutions.sample(20, seed=3)) == solved("--random", 20, "--seed", 3)
    estimate = solutions.estimate(effort=0.01)
    assert (
        estimate.at_least <= estimate.low <= solutions.count() <= estimate.high <= estimate.at_most
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_and_filters_agree_with_networkx(seed):
    rng = random.Random(seed)
    mine = nx.gnp_random_graph(8, 0.45, seed, directed=seed % 2)
    mine = nx.relabel_nodes(mine, {node: (node, "x") for node in mine})
    nx.set_edge_attributes(mine, {edge: rng.randint(0, 8) / 4 for edge in mine.edges}, "weight")
    start, goal, other, *rest = rng.sample(list(mine), 8)
    paths = [
        path
        for path in nx.all_simple_paths(mine, start, [goal, other])
        if {*path} & {*rest[:2]}
        and rest[2] not in path
        and nx.path_weight(mine, path, "weight") <= 6
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sg.Note)
        graph = sg.from_networkx(mine, start, [goal, other])
        solutions = graph.solutions(via={*rest[:2]}, avoid=rest[2], max_cost=6, past_goals=True)
        assert sorted(it.states for it in solutions) == sorted(paths)
        assert (solutions.count(), bool(solutions)) == (len(paths), bool(paths))
        costs = sorted(nx.path_weight(mine, path, "weight") for path in paths)
        assert [it.cost for it in solutions.best(3, by="cost")] == costs[:3]


def test_a_puzzles_states_are_named_by_expression_id_set_or_function():
    graph = sg.Puzzle("grid-walk", side=4).explore()
    (middle,) = [it for it in range(16) if graph.state(it) == {"x": 1, "y": 2}]
    names = [
        "x == 1 and y == 2",
        middle,
        {middle},
        {"(x, y) == (1, 2)"},
        lambda it: (it["x"], it["y"]) == (1, 2),
    ]
    assert {graph.solutions(via=name).count() for name in names} == {
        graph.solutions().per_state()[middle]
    }


def test_a_count_of_thousands_of_digits_is_exact():
    diamonds = 15_000
    edges = [
        (3 * n + a, 3 * n + b) for n in range(diamonds) for a, b in [(0, 1), (0, 2), (1, 3), (2, 3)]
    ]
    graph = sg.from_edges(edges, 0, 3 * diamonds)
    assert graph.solutions().count() == graph.summary["shortest_solutions"] == 2**diamonds
    assert "4,516 digits" in graph._repr_html_()


def test_a_folded_graph_has_the_real_puzzles_solutions():
    puzzle = sg.Puzzle("tic-tac-toe")
    folded, whole = puzzle.explore(fold=True), puzzle.explore()
    assert folded.solutions().by_length() == whole.solutions().by_length()
    corner = "cell[0][0] == 'X'"
    assert folded.solutions(avoid=corner).count() == whole.solutions(avoid=corner).count()
    assert all(map(puzzle.verify, [folded.solve(), *folded.solutions().sample(5)]))
    with pytest.raises(sg.InputError, match="only an expression"):
        folded.solutions(via=3)


def test_a_partial_graph_gives_no_answer_that_may_be_wrong():
    solutions = sg.Puzzle("hanoi").explore(max_depth=4).solutions()
    for ask in solutions.count, solutions.per_state, solutions.shortest, lambda: list(solutions):
        with pytest.raises(sg.InputError, match="partial"):
            ask()


def test_no_solution_is_an_answer_but_no_goal_is_an_error():
    solutions = sg.Puzzle("monks-and-monsters", monks=4, monsters=4).explore().solutions()
    assert (solutions.count(), solutions.longest(), solutions.sample(3), list(solutions)) == (
        0,
        None,
        [],
        [],
    )
    with pytest.raises(sg.InputError, match="no goal"):
        sg.explore(0, lambda _: []).solutions().count()


def test_loops_over_countless_solutions_are_lazy_and_independent():
    solutions = sg.Puzzle("hanoi", discs=6).explore().solutions()
    pairs = list(itertools.islice(zip(solutions, solutions, strict=True), 3000))
    assert all(first == second for first, second in pairs) and len(set(pairs)) == 3000


def test_draws_differ_unless_they_are_seeded():
    solutions = sg.Puzzle("hanoi", discs=4).explore().solutions()
    assert solutions.sample(5) != solutions.sample(5)
    assert solutions.sample(5, seed=1) == solutions.sample(9, seed=1)[:5]
