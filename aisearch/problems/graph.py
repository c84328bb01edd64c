"""A way through a weighted graph."""

from collections.abc import Iterable, Mapping
from copy import copy
from math import inf
from typing import Any, Self

from ..errors import ProblemError, suggestion
from ..protocols import Estimates, State, as_heuristic, check_state, checked_estimate
from ..quantities import bad_cost, is_cost

Edges = list[tuple[State, State, float]]
READ_AT_ONCE = 2_000  # nodes; a larger graph is read, and checked, as the search reaches it


class GraphProblem:
    """From `start` to `goal`, or to any of a set of goals. An action is the name of the next node.

    `graph` is a networkx graph, whose edges cost their "weight" or else 1, or a directed
    {node: {successor: cost}}. `positions`, {node: (x, y)}, places the nodes when the map is drawn.

    >>> GraphProblem({"A": {"B": 6, "C": 10}}, "A", "C").successors("A")
    [('B', 'B', 6), ('C', 'C', 10)]
    """

    def __init__(
        self,
        graph: Any,
        start: State,
        goal: State | set[State],
        heuristic: Estimates | None = None,
        positions: Mapping[State, tuple[float, float]] | None = None,
    ) -> None:
        self._networkx = hasattr(graph, "adj")
        if not self._networkx and not isinstance(graph, Mapping):
            raise ProblemError(
                f"A graph is a networkx graph or {{node: {{successor: cost}}}}, not a {type(graph).__name__}. "
                "For a file, use read_graph."
            )
        self.graph, self.positions = graph, positions
        self._multigraph = self._networkx and graph.is_multigraph()
        self._edges: dict[State, Edges] = {}
        if len(graph) <= READ_AT_ONCE:
            for node in self.nodes():
                self._read(node)
        self._aim(start, goal, heuristic)

    def between(self, start: State, goal: State | set[State], heuristic: Estimates | None = None) -> Self:
        """Another question about the same graph. It shares the edges read so far, and so is faster."""
        other = copy(self)
        other._aim(start, goal, heuristic)
        return other

    def _aim(self, start: State, goal: State | set[State], heuristic: Estimates | None) -> None:
        several = isinstance(goal, set | list) or (isinstance(goal, frozenset) and goal not in self.graph)
        goals = list(goal) if several else [goal]
        for role, node in [("start", start), *(("goal", each) for each in goals)]:
            check_state(node)
            if node not in self.graph and node not in self.nodes():
                raise ProblemError(f"The {role} {node!r} is not in the graph.{suggestion(node, self.nodes())}")
        self.start, self.goals = start, frozenset(goals)
        self.informed = heuristic is not None
        estimate = as_heuristic(heuristic)
        if isinstance(heuristic, Mapping) and len(self.graph) <= READ_AT_ONCE:
            for node in self.nodes():
                if node in heuristic or node not in self.goals:
                    checked_estimate(self, estimate, node)
        if isinstance(heuristic, Mapping) and not self.goals <= heuristic.keys():
            estimate = as_heuristic({**dict.fromkeys(self.goals, 0), **heuristic})
        if not hasattr(type(self), "heuristic"):  # a subclass may bring its own
            self.heuristic = estimate

    def nodes(self) -> Iterable[State]:
        if self._networkx:
            return list(self.graph)
        return dict.fromkeys([*self.graph, *(end for node in self.graph for _, end, _ in self._edges_from(node))])

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def successors(self, state: State) -> Edges:
        return self._edges.get(state) or self._read(state)

    def _read(self, node: State) -> Edges:
        edges = self._edges_from(node)
        for _, end, cost in edges:
            if not ((type(cost) is float and 0.0 <= cost < inf) or is_cost(cost)):  # the first test saves a call
                raise bad_cost(cost, node, end)
        self._edges[node] = edges
        return edges

    def _edges_from(self, node: State) -> Edges:
        if not self._networkx:
            ends = self.graph.get(node, {})
            if not isinstance(ends, dict | Mapping):
                raise ProblemError(f"The successors of {node!r} are {ends!r}. Give them as {{successor: cost}}.")
            return [(end, end, cost) for end, cost in ends.items()]
        ends = self.graph._adj[node].items()  # the plain dictionaries behind `adj`, whose views are slow
        if self._multigraph:
            return [(end, end, cheapest([e.get("weight", 1) for e in many.values()])) for end, many in ends]
        return [(end, end, edge.get("weight", 1)) for end, edge in ends]

    def __repr__(self) -> str:
        goals = " or ".join(sorted(map(repr, self.goals)))
        return f"<GraphProblem from {self.start!r} to {goals}>"


def cheapest(costs: list[Any]) -> Any:
    """The least of parallel edges' costs, or a bad one, so that it is reported."""
    bad = [cost for cost in costs if not is_cost(cost)]
    return bad[0] if bad else min(costs)
