import math
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import networkx as nx
import pytest
from helpers import Endless, graph
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch import textbook
from aisearch.analysis.compare import effective_branching_factor

METHODS = {"blind": ai.breadth_first, "misplaced": partial(ai.a_star, heuristic="misplaced")}


def test_counting_the_blank_overestimates_on_60_boards():
    puzzle = textbook.eight_puzzle()
    audit = ai.audit(puzzle, lambda board: sum(a != b for a, b in zip(board, puzzle.goal, strict=True)))
    assert (len(audit.true_costs), len(audit.too_high), audit.admissible) == (181_440, 60, False)
    assert "2 > 1 (broken)" in audit.figure().outline()


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 5)), max_size=14),
    st.lists(st.integers(0, 6), min_size=6, max_size=6),
)
def test_audit_against_networkx(edges, h):
    net = nx.DiGraph()
    net.add_nodes_from(range(6))
    net.add_weighted_edges_from(edges)
    true = dict.fromkeys(net, math.inf) | nx.shortest_path_length(net, target=5, weight="weight")
    audit = ai.audit(ai.GraphProblem(net, 0, 5, dict(enumerate(h))))
    assert audit.true_costs == true
    assert set(audit.too_high) == {node for node in net if h[node] > true[node]}
    assert audit.consistent == (h[5] == 0 and all(h[a] <= c + h[b] for a, b, c in net.edges(data="weight")))


def test_audit_ignores_dust_and_refuses_an_endless_space():
    assert ai.audit(graph("S A 0.1, A G 0.7", S=0.8, A=0.7)).consistent
    with pytest.raises(ai.LimitError, match="max_states"):
        ai.audit(Endless(), max_states=100)


@pytest.mark.parametrize(("length", "nodes", "factor"), [(3, 14, 2), (5, 5, 1), (1, 7, 7), (3000, 3000, 1)])
def test_effective_branching_factor(length, nodes, factor):
    assert effective_branching_factor(length, nodes) == pytest.approx(factor)


def test_the_measures_of_one_run():
    (run,) = ai.compare([ai.uniform_cost], [textbook.five_cities()]).runs
    assert (run.length, run.expanded, run.peak_open, run.penetrance) == (3, 4, 2, 3 / 5)


def test_scrambles_are_seeded_and_of_the_depth_asked_for():
    puzzles = ai.scrambles([1, 7], each=5, seed=3)
    assert [ai.breadth_first(puzzle).cost for puzzle in puzzles] == [1] * 4 + [7] * 5
    assert repr(puzzles) == repr(ai.scrambles([1, 7], each=5, seed=3))


def test_every_executor_gives_the_same_runs():
    puzzles = ai.scrambles([4, 6], each=3)
    alone = ai.compare(METHODS, puzzles)
    for executor in (ThreadPoolExecutor(2), ProcessPoolExecutor(2, get_context("spawn"))):
        with executor:
            assert ai.compare(METHODS, puzzles, executor=executor) == alone
    assert [row[:3] for row in alone.table().rows][-1] == ["6", "misplaced", "3/3"]
    assert len(alone.plot().figure.axes) == 4


def test_dask():
    distributed = pytest.importorskip("distributed")
    puzzles = ai.scrambles([4], each=3)
    with distributed.Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
        assert ai.compare(METHODS, puzzles, executor=client.get_executor()) == ai.compare(METHODS, puzzles)


def test_an_interrupt_keeps_the_finished_runs():
    def interrupted(problem, on_event):
        raise KeyboardInterrupt

    comparison = ai.compare({"first": ai.a_star, "second": interrupted}, [textbook.romania()])
    assert [run.cost for run in comparison.runs] == [418]
    assert "interrupted" in repr(comparison)
