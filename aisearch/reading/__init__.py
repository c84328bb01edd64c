"""Reading problems from files and typed text. Node names are always read as strings."""

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from ..collector import collecting_seldom
from ..errors import LimitError, ProblemError
from ..problems.and_or import AndOrGraph
from ..problems.game_tree import GameTree
from .edges import EdgeList, ReadGraph
from .estimates import estimates_from_json, estimates_from_table
from .structured import from_dot, from_graphml, from_json, looks_like_dot
from .tables import from_table
from .trees import and_or_from_json, and_or_from_rules, game_from_json, is_game, looks_like_rules

MAX_BYTES = 10_000_000  # about half a million edges
File = str | PathLike[str]
Found = TypeVar("Found")


def read_text(path: File) -> str:
    import chardet

    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ProblemError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), str(path))
    try:
        return data.decode(chardet.detect(data, max_bytes=MAX_BYTES)["encoding"] or "")
    except (LookupError, UnicodeError):
        raise ProblemError(f"{path} is not a text file. From a spreadsheet, save it as CSV.") from None


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB. Load it with networkx instead.")


def load_json(text: str) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(merged := dict(pairs)) < len(pairs):
            seen: set[str] = set()
            twice = next(name for name, _ in pairs if name in seen or seen.add(name))  # type: ignore[func-returns-value]
            raise ProblemError(f"The name {twice!r} stands twice in one {{…}}. Merge the two entries.")
        return merged

    try:
        return json.loads(text, object_pairs_hook=once_each)
    except json.JSONDecodeError as error:
        raise ProblemError(f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise LimitError("The brackets are nested too deeply to read.") from None


def looks_like_json(text: str, suffix: str) -> bool:
    return suffix == ".json" or (suffix not in (".csv", ".tsv") and text.lstrip().startswith(("{", "[")))


@collecting_seldom()
def parse(
    text: str, suffix: str = "", directed: bool | None = None, cost: str | None = None
) -> ReadGraph | AndOrGraph | GameTree:
    check_size(len(text), "The text")
    edges: EdgeList
    if looks_like_json(text, suffix):
        data = load_json(text)
        if is_game(data):
            return game_from_json(data)
        if isinstance(data, dict) and "terminals" in data and "start" in data:
            return and_or_from_json(data)
        edges = from_json(data, cost)
    elif suffix == ".graphml" or text.lstrip().startswith(("<?xml", "<graphml")):
        edges = from_graphml(text, cost)
    elif suffix in (".dot", ".gv") or looks_like_dot(text):
        edges = from_dot(text, cost)
    elif looks_like_rules(text):
        return and_or_from_rules(text)
    else:
        edges = from_table(text, cost)
    return edges.settle(directed)


def from_file(path: File, parser: Callable[..., Found], *options: Any) -> Found:
    text = read_text(path)
    try:
        return parser(text, Path(path).suffix.lower(), *options)
    except ProblemError as error:
        raise ProblemError(f"{Path(path).name}: {error}") from None


def read_problem(path: File, *, directed: bool | None = None, cost: str | None = None) -> Any:
    """Whatever the file holds: a networkx graph, an AndOrGraph or a GameTree."""
    found = from_file(path, parse, directed, cost)
    return found.network() if isinstance(found, ReadGraph) else found


def only_graph(found: object) -> ReadGraph:
    if not isinstance(found, ReadGraph):
        raise ProblemError(f"This describes a problem of the kind {type(found).__name__}, and no weighted graph.")
    return found


def read_graph(path: File, *, directed: bool | None = None, cost: str | None = None) -> Any:
    """A networkx graph from an edge list, a labelled matrix, JSON, GraphML or DOT.

    `cost` names the column or attribute with the costs, where there could be several.
    `graph.graph["reading"]` says in a sentence how the file was understood.
    """
    return only_graph(from_file(path, parse, directed, cost)).network()


def parse_graph(text: str, *, directed: bool | None = None, cost: str | None = None) -> Any:
    """As `read_graph`, from typed text."""
    return only_graph(parse(text, "", directed, cost)).network()


def parse_estimates(text: str, suffix: str = "") -> dict[str, float]:
    return estimates_from_json(load_json(text)) if looks_like_json(text, suffix) else estimates_from_table(text)


def read_estimates(path: File) -> dict[str, float]:
    """A heuristic table, from two columns (node, estimate) or from JSON."""
    return from_file(path, parse_estimates)
