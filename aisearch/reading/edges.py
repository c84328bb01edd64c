"""The edges that a reader found, and the one place where they become a graph."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import ProblemError
from ..quantities import show
from ..words import say, sentences

COST_NAMES = {
    *("cost", "costs", "weight", "distance", "dist", "length", "fare", "price", "km", "miles", "time", "minutes"),
    *("代价", "费用", "距离", "权重", "权值", "长度", "票价"),
}


@dataclass
class EdgeList:
    edges: list[tuple[str, str, float, str]]  # (tail, head, cost, where it was written)
    directed: bool
    nodes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # keys in the catalogue

    def settle(self, directed: bool | None) -> "ReadGraph":
        """`directed` is the user's word, and overrules the file's."""
        directed = self.directed if directed is None else directed
        costs: dict[tuple[str, str], list[tuple[float, str]]] = {}
        for tail, head, cost, where in self.edges:
            costs.setdefault((tail, head), []).append((cost, where))
        edges, seen = [], set()
        for (tail, head), entries in costs.items():
            values = dict(entries)
            if not directed and (head, tail) in seen:
                if dict(back := costs[head, tail]).keys() != values.keys():
                    raise ProblemError(
                        f"{entries[0][1]} gives {tail} to {head} the cost {show(entries[0][0])}, "
                        f"and the way back costs {show(back[0][0])} ({back[0][1]}). "
                        "Make them equal, or read the graph as directed."
                    )
                continue
            seen.add((tail, head))
            edges += [(tail, head, cost) for cost in values]
        if not edges and not self.nodes:
            raise ProblemError("There are no edges to read. Give one on each line: A B 6.")
        nodes = list(dict.fromkeys([*self.nodes, *(end for edge in edges for end in edge[:2])]))
        parallel = len(edges) > len(seen)
        kind = "reading.directed" if directed else "reading.undirected"
        remarks = [say(f"reading.{key}") for key in [*self.remarks, *["parallel"] * parallel]]
        summary = sentences([say(kind, nodes=f"{len(nodes):,}", edges=f"{len(edges):,}"), *remarks])
        return ReadGraph(nodes, edges, directed, parallel, summary)


@dataclass
class ReadGraph:
    nodes: list[str]
    edges: list[tuple[str, str, float]]
    directed: bool
    parallel: bool
    reading: str  # how the input was understood

    def network(self) -> Any:
        import networkx as nx

        graph = [[nx.Graph, nx.DiGraph], [nx.MultiGraph, nx.MultiDiGraph]][self.parallel][self.directed]()
        graph.add_nodes_from(self.nodes)
        graph.add_weighted_edges_from(self.edges)
        graph.graph["reading"] = self.reading
        return graph

    def table(self) -> dict[str, dict[str, float]]:
        """For a search alone, which need not wait for networkx to load."""
        table: dict[str, dict[str, float]] = {node: {} for node in self.nodes}
        for a, b, cost in self.edges:
            for tail, head in [(a, b)] if self.directed else [(a, b), (b, a)]:
                table[tail][head] = min(cost, table[tail].get(head, cost))
        return table


def is_symmetric(edges: list[tuple[str, str, float, str]]) -> bool:
    arcs = {(tail, head, cost) for tail, head, cost, _ in edges}
    return all((head, tail, cost) in arcs for tail, head, cost in arcs)
