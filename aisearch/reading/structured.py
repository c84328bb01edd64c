"""Graphs in JSON, GraphML and DOT."""

import re
from typing import Any

from ..errors import ProblemError, suggestion
from .edges import COST_NAMES, EdgeList, is_symmetric
from .numbers import is_number, read_numbers
from .rows import Row, clean
from .tables import edge_list

Attributed = list[tuple[Any, Any, dict[str, Any]]]
DOT_COSTS = {*COST_NAMES, "label", "xlabel", "len"}  # DOT's other numbers are about looks


def looks_like_dot(text: str) -> bool:
    return re.search(r"(?im)^\s*(strict\s+)?(di)?graph\b[^{,;\n]*\s*\{", text[:5000]) is not None


def cost_attribute(edges: Attributed, cost: str | None, any_number: bool) -> str | None:
    columns = {name: [str(data.get(name, "")) for _, _, data in edges] for name in {n for *_, d in edges for n in d}}
    if cost is not None:
        if cost not in columns:
            raise ProblemError(f"No edge has an attribute {cost!r}.{suggestion(cost, sorted(columns))}")
        return cost
    numeric = sorted(name for name, column in columns.items() if any(map(is_number, column)))
    names = [name for name in numeric if name.lower() in DOT_COSTS] or sorted(
        n for n in columns if n.lower() in COST_NAMES
    )
    names = names or [name for name in numeric if any_number and name not in ("id", "key")]
    if len({tuple(value.removesuffix(".0") for value in columns[name]) for name in names}) > 1:
        raise ProblemError(f"The cost could be {' or '.join(map(repr, names))}. Say which, with the option cost.")
    return names[0] if names else None


def costed(edges: Attributed, nodes: Any, directed: bool, cost: str | None, any_number: bool = True) -> EdgeList:
    name = cost_attribute(edges, cost, any_number)
    places = [f"The edge from {tail} to {head}" for tail, head, _ in edges]
    texts = ["1" if name is None else written(data.get(name, "")) for _, _, data in edges]
    costs = read_numbers(list(zip(places, texts, strict=True)), "cost")
    found = [(clean(str(a)), clean(str(b)), c, where) for (a, b, _), c, where in zip(edges, costs, places, strict=True)]
    return EdgeList(found, directed, [clean(str(node)) for node in nodes], ["unit_costs"] * (name is None))


def written(value: Any) -> str:
    """A cell's text. A number that the format has already read is written so that it cannot be ambiguous."""
    return f"{value:.17e}" if isinstance(value, float) else "" if value is None else str(value).strip()


def from_networkx(graph: Any, cost: str | None) -> EdgeList:
    default = graph.graph.get("edge_default", {})
    edges = [(tail, head, default | data) for tail, head, data in graph.edges(data=True)]
    return costed(edges, graph, graph.is_directed(), cost)


def from_json(data: Any, cost: str | None) -> EdgeList:
    if isinstance(data, dict) and (key := next((k for k in ("edges", "links") if isinstance(data.get(k), list)), None)):
        return from_node_link(data, key, cost) if "nodes" in data else from_records(data[key], cost)
    if isinstance(data, list):
        return from_records(data, cost)
    if not isinstance(data, dict):
        raise ProblemError('A graph in JSON looks like {"A": {"B": 6, "C": 10}}.')
    edges: Attributed = []
    for tail, heads in data.items():
        if not isinstance(heads, dict | list) or any(isinstance(head, dict) for head in heads):
            raise ProblemError(
                f'The neighbours of {tail!r} are {heads!r}. Give them as {{"B": 6}}. '
                'An AND/OR graph needs "start", "terminals" and "graph".'
            )
        for entry in heads.items() if isinstance(heads, dict) else heads:
            head, value = entry if isinstance(entry, tuple | list) and len(entry) == 2 else (entry, {})
            if isinstance(head, list):
                raise ProblemError(f"A neighbour of {tail!r} is {head!r}. Give a name, or [name, cost].")
            edges.append((tail, head, value if isinstance(value, dict) else {"cost": value}))
    found = costed(edges, data, True, cost)
    found.directed = not is_symmetric(found.edges)
    return found


def from_records(records: list[Any], cost: str | None) -> EdgeList:
    """A list of edges is a table."""
    if records and all(isinstance(record, dict) for record in records):
        header = list(dict.fromkeys(name for record in records for name in record))
        records = [header, *([record.get(name) for name in header] for record in records)]
    if not records or not all(isinstance(record, list) and len(record) > 1 for record in records):
        raise ProblemError('A list of edges in JSON looks like [["A", "B", 6], ["A", "C", 10]].')
    try:
        return edge_list([Row(n, list(map(written, record))) for n, record in enumerate(records, 1)], ",", cost)
    except ProblemError as error:
        raise ProblemError(str(error).replace("Line ", "Entry ")) from None


def from_node_link(data: dict[str, Any], key: str, cost: str | None) -> EdgeList:
    import networkx as nx

    try:
        links = [{name: value for name, value in link.items() if name != "key"} for link in data[key]]
        nodes = [node if isinstance(node, dict) else {"id": node} for node in data["nodes"]]
        directed = str(data.get("directed")).lower() == "true"
        graph = nx.node_link_graph(
            {"directed": directed, "multigraph": True, "nodes": nodes, "edges": links}, edges="edges"
        )
    except (KeyError, TypeError, AttributeError, ValueError):
        raise ProblemError(
            f'In node-link JSON each node has an "id", and each of the "{key}" a "source" and a "target".'
        ) from None
    return from_networkx(graph, cost)


def from_graphml(text: str, cost: str | None) -> EdgeList:
    import networkx as nx

    try:
        graph = nx.parse_graphml(text.strip(), force_multigraph=True)
    except (nx.NetworkXError, SyntaxError, ValueError, KeyError) as error:
        raise ProblemError(f"This is not valid GraphML: {error}.") from None
    return from_networkx(graph, cost)


def from_dot(text: str, cost: str | None) -> EdgeList:
    import pygraphviz

    from ..files import captured_stderr

    try:
        with captured_stderr() as complaints:
            graph = pygraphviz.AGraph(string=text)
    except (ValueError, UnicodeError):
        raise ProblemError(f"This is not valid DOT. {complaints[0]}") from None
    if complaints[0]:  # such as a label of 1O, which Graphviz would split into 1 and O
        raise ProblemError(f"This DOT is doubtful. {complaints[0]}")
    edges: Attributed = [
        (edge[0], edge[1], {name: value for name, value in edge.attr.items() if value}) for edge in graph.edges()
    ]
    if graph.is_directed():
        edges += [(head, tail, data) for tail, head, data in edges if data.get("dir") in ("both", "none")]
    return costed(edges, graph.nodes(), graph.is_directed(), cost, any_number=False)
