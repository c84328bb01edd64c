"""Making sense of a table: is it an edge list or a matrix, where is its header, and which column is which?"""

import re
from collections import Counter

from ..errors import ProblemError, suggestion
from .edges import COST_NAMES, EdgeList
from .matrices import matrix
from .numbers import is_number, read_numbers
from .rows import COUNTER_NAMES, Row, drawn_edges, table_rows, uncommented

TYPED_NODES = 200
TAIL_NAMES = {
    "from",
    "source",
    "src",
    "start",
    "origin",
    "tail",
    "node1",
    "city1",
    "起点",
    "出发",
    "出发地",
    "源",
    "城市甲",
    "节点1",
}
HEAD_NAMES = {
    "to",
    "target",
    "dst",
    "dest",
    "end",
    "destination",
    "head",
    "node2",
    "city2",
    "终点",
    "到达",
    "目的地",
    "城市乙",
    "节点2",
}


def from_table(text: str, cost: str | None) -> EdgeList:
    lines = uncommented(text)
    if drawn := drawn_edges(lines):
        edges = edge_list(drawn[0], " ", cost)
        edges.directed = drawn[1]
        return edges
    rows, delimiter = table_rows(lines, width=3)
    return matrix(rows, delimiter) or edge_list(rows, delimiter, cost)


def words_in(cell: str) -> set[str]:
    return {*re.findall(r"[^\W_]+", cell.lower()), re.sub(r"[\W_]", "", cell.lower())}


def column_named(header: Row, names: set[str]) -> list[int]:
    return [column for column, cell in enumerate(header.cells) if words_in(cell) & names]


def find_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data. Titles above them are passed over."""
    width = max(widths := Counter(row.filled for row in rows if row.filled > 1), key=widths.__getitem__, default=0)
    uses = Counter(cell for row in rows for cell in row.cells[:2] if cell)

    def names_a_node(row: Row) -> bool:
        return any(uses[cell] > 1 for cell in row.cells[:2])

    for top, row in enumerate(rows[:20]):
        tails, heads = column_named(row, TAIL_NAMES), column_named(row, HEAD_NAMES)
        named = len(tails) == len(heads) == 1 and tails != heads and not any(map(is_number, row.cells))
        if named and row.filled <= width + 3 and (column_named(row, COST_NAMES) or not names_a_node(row)):
            edges_above = [above for above in rows[:top] if above.filled == width and names_a_node(above)]
            return row, edges_above + [other for other in rows[top + 1 :] if other.cells != row.cells]
    header = None
    for top, row in enumerate(rows[:20]):
        # Words above the data are a title or a header, unless they look like an edge, however faulty.
        has_cost = row.cell(2)[:1].isdigit() or (row.filled == width and any(map(is_number, row.cells)))
        if has_cost or row.filled == width == 2 or (names_a_node(row) and not column_named(row, COST_NAMES)):
            return header, rows[top:]
        header = row if row.filled >= max(2, width - 1) else header
    return None, rows


def find_columns(header: Row | None, rows: list[Row], cost: str | None) -> tuple[int, int, int | None]:
    """Which columns hold the tail, the head and the cost."""
    if header is None:
        if cost is not None:
            raise ProblemError(f"No header names a column {cost!r}.")
        if all(is_number(row.cell(0)) and row.cell(2) and not is_number(row.cell(2)) for row in rows):
            return 1, 2, 0
        return 0, 1, 2 if any(row.cell(2) for row in rows) else None
    tails, heads = column_named(header, TAIL_NAMES), column_named(header, HEAD_NAMES)
    width = max(len(row.cells) for row in [header, *rows])
    others = [c for c in range(width) if c >= len(header.cells) or not words_in(header.cell(c)) <= COUNTER_NAMES]
    tail, head = (tails[0], heads[0]) if tails and heads and tails[0] != heads[0] else [*others, 0, 1][:2]
    if cost is not None:
        if cost not in header.cells:
            raise ProblemError(f"Line {header.line} has no column {cost!r}.{suggestion(cost, header.cells)}")
        return tail, head, header.cells.index(cost)
    others = [column for column in others if column not in (tail, head) and header.cell(column)]
    numeric = [column for column in others if any(is_number(row.cell(column)) for row in rows)]
    named = [column for column in column_named(header, COST_NAMES) if column in others]
    costs = [column for column in named if column in numeric] or named or numeric
    if len(costs) > 1:
        names = " or ".join(repr(header.cell(column)) for column in costs)
        raise ProblemError(f"Line {header.line}: the cost could be {names}. Say which, with the option cost.")
    unheaded = max(tail, head) + 1
    return (
        tail,
        head,
        costs[0] if costs else unheaded if not header.cell(unheaded) and any(r.cell(unheaded) for r in rows) else None,
    )


def check_spelling(edges: list[Row], tail: int, head: int) -> None:
    """In a typed table, a name that once has other capitals is more likely a slip than another node."""
    uses = Counter(name for row in edges for name in (row.cells[tail], row.cells[head]))
    usual = {name.casefold(): name for name, _ in reversed(uses.most_common())}
    for row in edges if len(usual) < len(uses) <= TYPED_NODES else ():
        for name in (row.cells[tail], row.cells[head]):
            if uses[name] == 1 and usual[name.casefold()] != name:
                raise ProblemError(
                    f"Line {row.line} has {name!r} where other lines have {usual[name.casefold()]!r}. "
                    "Spell them alike or, if they are two nodes, rename one."
                )


def check_edge(row: Row, tail: int, head: int, width: int, delimiter: str) -> None:
    extra = list(filter(None, row.cells[width:]))  # a remark may follow, but no number that might be the cost
    if extra and (delimiter == " " or any(cell[0].isdigit() for cell in extra)):
        remedy = 'put a name with spaces in "quotes"' if delimiter == " " else "write decimals with a point"
        raise ProblemError(
            f"Line {row.line} has {row.filled} cells where {width} are expected. "
            f"Give one edge on each line, {remedy}, and give any other column a header."
        )
    if not row.cell(tail) or not row.cell(head):
        raise ProblemError(f"Line {row.line} does not name both ends of its edge.")
    if delimiter == " " and row.cell(tail).endswith((":", "：")):
        raise ProblemError(f"Line {row.line} seems to list neighbours. Give one edge on each line: A B 6.")


def edge_list(rows: list[Row], delimiter: str, cost: str | None) -> EdgeList:
    header, rows = find_header(rows)
    edges = [row for row in rows if row.filled > 1]
    if not edges:
        raise ProblemError("There are no edges to read. Give one on each line: A B 6.")
    tail, head, price = find_columns(header, edges, cost)
    headed = [column for column, cell in enumerate(header.cells) if cell] if header else []
    for row in edges:
        check_edge(row, tail, head, max(tail, head, price or 0, *headed) + 1, delimiter)
    if price is None and all(is_number(row.cell(head)) and not is_number(row.cell(tail)) for row in edges):
        raise ProblemError(f"Line {edges[0].line} has one name and a number. An edge has two names: A B 6.")
    nodes = dict.fromkeys(name for row in edges for name in (row.cells[tail], row.cells[head]))
    for row in rows:
        if "\n" in row.cell(tail) + row.cell(head):
            raise ProblemError(f"Line {row.line} has a quotation mark that is left open.")
        if row.filled == 1:  # a node with no edges, or a remark; but no edge may slip away as one
            first, *more = re.split(r"[\s,;|，；]+", text := "".join(row.cells))
            if text not in nodes and more and (first in nodes or (len(more) == 2 and is_number(more[1]))):
                raise ProblemError(f"Line {row.line} is not separated as the other lines are, by {delimiter!r}.")
            if not more and row.cell(tail):
                nodes[text] = None
    check_spelling(edges, tail, head)
    places = [f"Line {row.line}" for row in edges]
    cells = [(where, "1" if price is None else row.cell(price)) for where, row in zip(places, edges, strict=True)]
    costs = read_numbers(cells, "cost", point_is_usual=delimiter != ";")
    found = [(row.cells[tail], row.cells[head], c, where) for row, c, where in zip(edges, costs, places, strict=True)]
    return EdgeList(found, False, list(nodes), ["unit_costs"] * (price is None))
