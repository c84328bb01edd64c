"""The textbook's numbers, the pitfalls, and networkx as an independent answer."""

import math
import os
import subprocess
import sys

import networkx as nx
import pytest
from helpers import GOAL, OPTIMAL, STATE_SPACE, Endless, graph
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch import textbook
from aisearch.events import Generated, Improved, Taken

every_method = pytest.mark.parametrize("search", STATE_SPACE)


def taken(trace):
    return [event.state for event in trace.events if isinstance(event, Taken)]


def test_figure_11():
    puzzle = textbook.eight_puzzle()
    trace = ai.record(ai.depth_first, puzzle, bound=5)
    assert " ".join(puzzle.label(board).replace("/", "") for board in trace.expansions) == (
        "283164705 283164075 283064175 083264175 803264175 283604175 203684175 283640175 283674105 "
        "283104765 283014765 083214765 803214765 283714065 283714605 203184765 023184765 123084765"
    )
    assert (trace.result.generated, len(taken(trace))) == (35, 31)
    assert trace.result.actions == ["up", "up", "left", "down", "right"]


@pytest.mark.parametrize(("bound", "status", "expanded"), [(4, "cutoff", 19), (6, "solved", 30), (7, "solved", 48)])
def test_other_bounds(bound, status, expanded):
    result = ai.depth_first(textbook.eight_puzzle(), bound)
    assert (result.status, result.expanded) == (status, expanded)


def test_figure_14():
    roads = textbook.five_cities()
    trace = ai.record(ai.uniform_cost, ai.cost_tree(roads))
    assert taken(trace) == ["A", "B1", "C1", "D1", "D2", "E2"]
    assert (trace.result.path, trace.result.cost) == (["A", "B1", "D1", "E2"], 17)
    assert taken(ai.record(ai.uniform_cost, roads)) == list("ABCDE")
    assert "D2" not in ai.record(ai.uniform_cost, ai.cost_tree(roads), ties="newest").expansions
    early = ai.uniform_cost(roads, goal_test="generation")
    assert (early.path, early.cost) == (list("ACE"), 18)


def test_cheapest_child_first_can_miss_the_optimum():
    roads = textbook.five_cities()
    assert taken(ai.record(ai.cheapest_child_first, ai.cost_tree(roads))) == ["A", "B1", "D1", "E2"]
    roads.graph["A"]["C"] = roads.graph["C"]["A"] = 7
    changed = ai.GraphProblem(roads.graph, "A", "E")
    assert (ai.cheapest_child_first(changed).cost, ai.uniform_cost(changed).cost) == (17, 15)


@pytest.mark.parametrize(
    ("start", "goal_number", "expanded", "early"), [("283/104/765", 26, 25, 16), ("283/164/705", 46, 45, 26)]
)
def test_breadth_first_counts(start, goal_number, expanded, early):
    puzzle = ai.SlidingPuzzle(start, GOAL)
    trace = ai.record(ai.breadth_first, puzzle)
    assert (len(taken(trace)), trace.result.expanded) == (goal_number, expanded)
    assert ai.breadth_first(puzzle, goal_test="generation").expanded == early


@pytest.mark.parametrize(("children", "number"), [("first", 14), ("last", 28)])
def test_child_order(children, number):
    trace = ai.record(ai.depth_first, ai.SlidingPuzzle("283/104/765", GOAL), 4, children=children)
    assert len(taken(trace)) == number


def test_operator_order():
    clockwise = ai.SlidingPuzzle("280/163/754", GOAL, order=["up", "right", "down", "left"])
    result = ai.depth_first(clockwise, 8)
    assert (result.cost, result.expanded, ai.depth_first(clockwise, 7).status) == (8, 10, "cutoff")
    assert ai.depth_first(ai.SlidingPuzzle("280/163/754", GOAL), 8).expanded == 152


@pytest.mark.parametrize(
    ("start", "heuristic", "counts"),
    [
        ("283/104/765", "misplaced", (5, 12)),
        ("283/164/705", "misplaced", (6, 14)),
        ("283/164/705", "manhattan", (5, 12)),
    ],
)
def test_a_star_counts(start, heuristic, counts):
    result = ai.a_star(ai.SlidingPuzzle(start, GOAL, heuristic=heuristic))
    assert (result.expanded, result.generated) == counts


@pytest.mark.parametrize("search", [ai.breadth_first, ai.iterative_deepening, *OPTIMAL])
def test_eighteen_moves(search):
    assert search(ai.SlidingPuzzle("216/408/753", GOAL)).cost == 18


def test_reopening():
    trace = ai.record(ai.a_star, textbook.reopening())
    f = {event.node: event.f for event in trace.events if isinstance(event, Generated)}
    order = [f"{event.state}{f[event.node]}" for event in trace.events if isinstance(event, Taken)]
    assert order == ["s10", "A7", "B8", "A5", "C9", "B7", "A4", "G11"]
    assert ai.a_star(textbook.reopening(), reopen=False).cost == 14


def test_romania():
    assert (ai.a_star(textbook.romania()).cost, ai.greedy_best_first(textbook.romania()).cost) == (418, 450)


@pytest.mark.parametrize("search", OPTIMAL)
@pytest.mark.parametrize(
    ("problem", "cost"),
    [
        (graph("S A 1, S B 4, A B 1, B G 5", A=5), 7),
        (graph("S A 1, S G 9, A G 2"), 3),
        (graph("S A 1, S G 6, S B 9, A B 1, B G 1"), 3),
        (ai.GraphProblem({"S": {7: 2, "x": 2}, 7: {"G": 1}, "x": {"G": 3}}, "S", "G"), 3),
        (graph("S A 0, A S 0, A A 0, A G 4"), 4),
        (graph("S A 0.1, A G 0.2"), 0.3),
        (ai.GraphProblem(nx.MultiDiGraph([("S", "G", {"weight": 5}), ("S", "G", {"weight": 2})]), "S", "G"), 2),
        (ai.GraphProblem({"S": {"G": 10**17 + 1, "A": 1}, "A": {"G": 10**17 - 1}}, "S", "G"), 10**17),
    ],
)
def test_cheapest_in_spite_of_pitfalls(search, problem, cost):
    assert search(problem).cost == cost


@pytest.mark.parametrize("edges", ["S A, S B, A B, B C, C G", "S A 1, S B 9, A B, B C, C G"])
def test_a_bound_loses_no_solution(edges):
    assert ai.depth_first(graph(edges), bound=3).path == list("SBCG")


@every_method
def test_edge_cases(search):
    at_once = search(graph("S A, A S", goal="S"))
    assert (at_once.path, at_once.actions, at_once.cost) == (["S"], [], 0)
    assert search(graph("S A, A S, G S")).status == "unsolvable"
    assert search(graph("S A 0, A S 0, A A 0, A G 4")).path == list("SAG")
    assert search(ai.GraphProblem({2: {0: 1}, 0: {1: 1}}, 2, 1)).path == [2, 0, 1]
    problem = textbook.romania()
    assert search(problem) == search(problem)


@every_method
def test_a_long_path(search):
    length = 1_000 if search in (ai.iterative_deepening, ai.ida_star) else 100_000
    assert search(ai.GraphProblem({n: {n + 1: 1} for n in range(length)}, 0, length)).cost == length


@every_method
@pytest.mark.parametrize("budget", [1, 3, 5000])
def test_an_endless_space(search, budget):
    result = search(Endless(), max_nodes=budget)
    assert (result.status, result.generated) == ("limit", budget)
    assert "max_nodes=" in repr(result)


def test_the_default_budget():
    assert ai.breadth_first(Endless()).generated == 2_000_000


@every_method
def test_an_unsolvable_puzzle_is_not_searched(search):
    result = search(ai.SlidingPuzzle([2, 1, *range(3, 16), 0]))
    assert (result.status, result.expanded) == ("unsolvable", 0)


def test_float_dust_reopens_nothing_and_breaks_no_tie():
    trace = ai.record(ai.a_star, graph("S A 0.1, A B 0.2, S C 0.3, C B 0, B G 1"))
    assert not any(isinstance(event, Improved) for event in trace.events)
    assert ai.record(ai.uniform_cost, graph("S A 0.1, A B 0.2, S C 0.15, C D 0.15, D G 1")).expansions == list("SACBD")


@every_method
@pytest.mark.parametrize(
    ("triples", "message"),
    [
        ([("go", 1, -1)], "from '0' to '1' costs -1"),
        ([("go", 1, math.nan)], "costs nan"),
        ([("go", 1, "3")], "costs '3'"),
        ([("go", [1], 1)], r"\[1\] is not hashable. Use a tuple"),
        ([(1, 1)], "Each successor is a triple"),
        (None, "Return a list"),
    ],
)
def test_a_faulty_problem_is_named(search, triples, message):
    problem = Endless()
    problem.successors = lambda state: triples
    with pytest.raises(ai.ProblemError, match=message):
        search(problem)


@pytest.mark.parametrize("estimate", [-1, math.nan, None])
def test_a_bad_estimate_is_named(estimate):
    with pytest.raises(ai.ProblemError, match="The estimate for '1' is"):
        ai.a_star(Endless(), lambda n: estimate if n else 0)


@pytest.mark.parametrize(
    "options", [{"ties": "old"}, {"goal_test": "late"}, {"repeats": True}, {"max_nodes": 0}, {"weight": -1}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ai.OptionError, match=next(iter(options))):
        ai.a_star(Endless(), **options)


def test_the_wrong_family_is_named():
    with pytest.raises(ai.ProblemError, match="made for this game"):
        ai.a_star(ai.TicTacToe())


edge_lists = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(0, 9)), max_size=18)


def network(edges):
    result = nx.DiGraph()
    result.add_nodes_from(range(7))
    result.add_weighted_edges_from(edges)
    return result


@given(edge_lists, st.lists(st.floats(0, 1), min_size=7, max_size=7))
def test_against_networkx(edges, shares):
    net = network(edges)
    remaining = nx.shortest_path_length(net, target=6, weight="weight")
    problem = ai.GraphProblem(net, 0, 6, {n: remaining.get(n, 50) * shares[n] for n in net})
    for search in STATE_SPACE:
        result = search(problem)
        assert result.status == ("solved" if 0 in remaining else "unsolvable")
        if 0 in remaining:
            assert (result.path[0], result.path[-1]) == (0, 6)
            assert result.cost == nx.path_weight(net, result.path, "weight")
            if search in OPTIMAL:
                assert result.cost == remaining[0]
            if search in (ai.breadth_first, ai.iterative_deepening):
                assert len(result.actions) == nx.shortest_path_length(net, 0, 6)
    if 0 in remaining:
        assert (
            ai.uniform_cost(ai.cost_tree(problem)).cost
            == ai.uniform_cost(problem, repeats="ancestor").cost
            == remaining[0]
        )
        assert ai.a_star(problem, weight=2).cost <= 2 * remaining[0]


@given(edge_lists, st.integers(0, 5))
def test_a_bound_against_brute_force(edges, bound):
    net = network(edges)
    result = ai.depth_first(ai.GraphProblem(net, 0, 6), bound)
    assert (result.status == "solved") == any(nx.all_simple_paths(net, 0, 6, cutoff=bound))
    assert result.status != "unsolvable" or not nx.has_path(net, 0, 6)


def python(code, **environment):
    run = [sys.executable, "-c", f"import sys, aisearch as ai\n{code}"]
    return subprocess.run(run, capture_output=True, text=True, check=True, env=os.environ | environment).stdout


def test_a_plain_search_loads_only_the_standard_library():
    code = """print(ai.a_star(ai.SlidingPuzzle("123/405/786")).cost)
print([m for m in sys.modules if m.split(".")[0] not in {*sys.stdlib_module_names, "aisearch"} and m[0] != "_"])"""
    assert python(code).replace("'sitecustomize'", "") == "2\n[]\n"


def test_runs_do_not_depend_on_the_hash_seed():
    code = "for name in ai.textbook.FIGURES: print(ai.textbook.figure(name).to_dot())"
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")
