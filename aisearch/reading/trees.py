"""AND/OR graphs and game trees, in JSON or typed."""

import re
from typing import Any

from ..errors import ProblemError, suggestion
from ..problems.and_or import AndOrGraph
from ..problems.game_tree import GameTree
from .estimates import estimates_from_json
from .numbers import read_numbers
from .rows import clean, uncommented

TERMINALS = re.compile(r"(?im)^\s*(?:terminals?|终止节点)\s*[:：](.*)$")
KEYS = ("start", "terminals", "graph", "heuristic")


def is_game(data: Any) -> bool:
    """Lists of edges begin with a name; a game tree begins with a number."""
    if isinstance(data, dict):
        return data.keys() == {"tree"}
    first = data
    while isinstance(first, list) and first:
        first = first[0]
    return isinstance(data, list) and isinstance(first, int | float)


def game_from_json(data: Any) -> GameTree:
    return GameTree(data["tree"] if isinstance(data, dict) else data)


def and_or_from_json(data: dict[str, Any]) -> AndOrGraph:
    for key in data.keys() - set(KEYS):
        raise ProblemError(f"An AND/OR graph has no {key!r}.{suggestion(key, KEYS)}")
    if not isinstance(data.get("graph"), dict) or not isinstance(data["terminals"], list):
        raise ProblemError('An AND/OR graph has "graph": {node: [group, …]} and "terminals": [node, …].')
    heuristic = estimates_from_json(data["heuristic"]) if data.get("heuristic") else None
    return AndOrGraph(data["graph"], str(data["start"]), map(str, data["terminals"]), heuristic)


def looks_like_rules(text: str) -> bool:
    return TERMINALS.search(text) is not None


def and_or_from_rules(text: str) -> AndOrGraph:
    """Lines such as "S -> A:2 | B:1 & C:1", "B ->" for a dead end, and "terminals: C". The first is the start."""
    graph: dict[str, list[list[tuple[str, float]]]] = {}
    terminals: list[str] = []
    for number, line in enumerate(uncommented(text.replace("：", ":")), 1):
        if listed := TERMINALS.match(line):
            terminals += re.findall(r"[^\s,，、]+", listed[1])
        elif line.strip():
            node, *right = re.split(r"->|→|=", line, maxsplit=1)
            if not right or not node.strip():
                raise ProblemError(f"Line {number} is no rule. Write S -> A:2 | B:1 & C:1, where | is OR and & is AND.")
            groups = graph.setdefault(clean(node), [])
            for group in filter(str.strip, right[0].split("|")):
                children = [child.partition(":") for child in group.split("&")]
                cells = [(f"Line {number}", cost.strip() if colon else "1") for _, colon, cost in children]
                groups.append(
                    [(clean(c[0]), cost) for c, cost in zip(children, read_numbers(cells, "cost"), strict=True)]
                )
    if not graph:
        raise ProblemError("There are no rules. Write one on each line: S -> A:2 | B:1 & C:1.")
    return AndOrGraph(graph, next(iter(graph)), terminals)
