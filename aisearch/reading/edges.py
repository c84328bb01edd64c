"""The edges that a reader found, and the one place where they become a graph."""

from dataclasses import dataclass, field
from typing import Any

from ..errors import ProblemError
from ..quantities import show
from ..words import say, sentences

COST_NAMES = {
    *(
        "cost",
        "costs",
        "weight",
        "distance",
        "dist",
        "length",
        "fare",
        "price",
        "km",
        "miles",
        "time",
        "minutes",
    ),
    *("代价", "费用", "距离", "权重", "权值", "长度", "票价"),
}


@dataclass
class EdgeList:
    edges: list[tuple[str, str, float, str]]  # (tail, head, cost, where it was written)
    directed: bool
    nodes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # keys in the catalogue

    def graph(self, directed: bool | None) -> Any:
        """`directed` is the user's word, and overrules the file's."""
        import networkx as nx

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
        parallel = len(edges) > len(seen)
        graph = [[nx.Graph, nx.DiGraph], [nx.MultiGraph, nx.MultiDiGraph]][parallel][directed]()
        graph.add_nodes_from(self.nodes)
        graph.add_weighted_edges_from(edges)
        summary = say(
            "reading.directed" if directed else "reading.undirected",
            nodes=f"{len(graph):,}",
            edges=f"{len(edges):,}",
        )
        remarks = [say(f"reading.{key}") for key in [*self.remarks, *["parallel"] * parallel]]
        graph.graph["reading"] = sentences([summary, *remarks])
        return graph


def is_symmetric(edges: list[tuple[str, str, float, str]]) -> bool:
    arcs = {(tail, head, cost) for tail, head, cost, _ in edges}
    return all((head, tail, cost) in arcs for tail, head, cost in arcs)
