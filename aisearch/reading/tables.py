"""Making sense of a table: is it an edge list or a matrix, where is its header, and which column is which?"""

import re
from collections import Counter

from ..errors import ProblemError, suggestion
from .edges import COST_NAMES, EdgeList, is_symmetric
from .numbers import INFINITE, is_number, read_numbers
from .rows import Row, drawn_edges, table_rows, uncommented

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
}
COUNTER_NAMES = {"", "id", "no", "nr", "index", "number", "row", "unnamed", "序号", "编号"}
NO_EDGE = {"", "-", "–", "—", "x", "×", "/", ".", "na", "n/a", "none", "null", *INFINITE}


def from_table(text: str, cost: str | None) -> EdgeList:
    lines = uncommented(text)
    if drawn := drawn_edges(lines):
        edges = edge_list(drawn[0], " ", cost)
        edges.directed = drawn[1]
        return edges
    rows, delimiter = table_rows(lines, width=3)
    return matrix(rows, delimiter) or edge_list(rows, delimiter, cost)


def matrix(rows: list[Row], delimiter: str) -> EdgeList | None:
    """A header whose names head the rows too makes a matrix."""
    for top, header in enumerate(rows[:10]):
        body = [row for row in rows[top + 1 :] if row.filled > 1 or row.cell(0) in header.cells]
        names = [row.cell(0) for row in body]
        cells = header.cells[: max(column for column, cell in enumerate(header.cells) if cell) + 1]
        labels = cells if cells[:1] == names[:1] and len(cells) == len(names) else cells[1:]
        shared = len(set(labels) & set(names))
        like_an_edge = len(cells) == 3 and is_number(cells[2]) and cells[0] != "" and labels is not cells
        if shared >= max(2, 0.6 * max(len(labels), len(names))) and not (
            like_an_edge and cells[0].isalnum() and is_number(cells[0])
        ):
            if labels is cells and all(len(row.cells) == len(cells) for row in body) and is_number(cells[-1]):
                continue  # a row of data among rows of its own length
            return read_matrix(header, labels, body, delimiter)
    return None


def read_matrix(header: Row, labels: list[str], body: list[Row], delimiter: str) -> EdgeList:
    names = Counter(row.cell(0) for row in body)
    for label, count in Counter(labels).items():
        if count > 1 or names[label] != 1:
            raise ProblemError(
                f"Line {header.line}: {label!r} heads {count} of the columns and {names[label]} of the rows. "
                f"A matrix has one of each.{'' if names[label] else suggestion(label, names.keys() - labels)}"
            )
    cells, blanks = [], False
    for row in body:
        if row.cell(0) not in labels:
            raise ProblemError(
                f"Line {row.line}: no column is headed {row.cell(0)!r}.{suggestion(row.cell(0), labels)}"
            )
        if any(row.cells[len(labels) + 1 :]) or (delimiter == " " and len(row.cells) <= len(labels)):
            raise ProblemError(
                f"Line {row.line} has {row.filled - 1} entries for {len(labels)} columns. Write - for no edge."
            )
        for column, label in enumerate(labels, 1):
            if row.cell(column).lower() not in NO_EDGE:
                cells.append((row.cell(0), label, (f"Line {row.line}, column {label}", row.cell(column))))
            elif label != row.cell(0):
                blanks = True
    costs = read_numbers([cell for _, _, cell in cells], "cost", point_is_usual=delimiter != ";")
    # Where nothing else marks a missing edge, 0 does, as in any adjacency matrix.
    edges = [
        (a, b, cost, where)
        for (a, b, (where, _)), cost in zip(cells, costs, strict=True)
        if cost or (blanks and a != b)
    ]
    zeros = not blanks and any(a != b and not cost for (a, b, _), cost in zip(cells, costs, strict=True))
    return EdgeList(edges, not is_symmetric(edges), labels, ["zeros"] * zeros)


def words_in(cell: str) -> set[str]:
    return {*re.findall(r"[^\W_]+", cell.lower()), re.sub(r"[\W_]", "", cell.lower())}


def column_named(header: Row, names: set[str]) -> list[int]:
    return [column for column, cell in enumerate(header.cells) if words_in(cell) & names]


def find_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of data. Titles above them are passed over."""
    width = Counter(row.filled for row in rows if row.filled > 1).most_common(1)
    for top, row in enumerate(rows[:20]):
        tails, heads = column_named(row, TAIL_NAMES), column_named(row, HEAD_NAMES)
        named = len(tails) == len(heads) == 1 and tails != heads and not any(map(is_number, row.cells))
        below = {cell for other in rows[top + 1 :] for cell in other.cells} if named else set()
        if (
            named
            and width
            and row.filled <= width[0][0] + 3
            and (row.cells[tails[0]] not in below or column_named(row, COST_NAMES))
        ):
            return row, [other for other in rows[top + 1 :] if other.cells != row.cells]
    header = None
    for top, row in enumerate(rows[:20]):
        if not width or (
            row.filled == width[0][0] and (row.filled == 2 or any(map(is_number, row.cells[2:])))
        ):
            break
        # Words above the data are a title or a header, unless they name a node: then they are a faulty edge.
        nodes = {cell for other in rows[top + 1 :] for cell in other.cells[:2]}
        faulty = nodes & set(filter(None, row.cells[:2])) or (row.filled == 3 and row.cell(2)[:1].isdigit())
        if faulty and not column_named(row, COST_NAMES):
            break
        header = row if row.filled >= width[0][0] - 1 and row.filled > 1 else header
    else:
        return None, rows
    return header, rows[top:]


def find_columns(header: Row | None, rows: list[Row], cost: str | None) -> tuple[int, int, int | None]:
    """Which columns hold the tail, the head and the cost."""
    if header is None:
        if cost is not None:
            raise ProblemError(f"No header names a column {cost!r}.")
        return 0, 1, 2 if any(row.cell(2) for row in rows) else None
    tails, heads = column_named(header, TAIL_NAMES), column_named(header, HEAD_NAMES)
    width = max(len(row.cells) for row in [header, *rows])
    others = [
        c for c in range(width) if c >= len(header.cells) or not words_in(header.cell(c)) <= COUNTER_NAMES
    ]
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
        costs[0]
        if costs
        else unheaded
        if not header.cell(unheaded) and any(r.cell(unheaded) for r in rows)
        else None,
    )


def edge_list(rows: list[Row], delimiter: str, cost: str | None) -> EdgeList:
    header, rows = find_header(rows)
    edges = [row for row in rows if row.filled > 1]
    tail, head, price = find_columns(header, edges, cost)
    width = (
        max(tail, head, price or 0, max(c for c, cell in enumerate(header.cells) if cell) if header else 0)
        + 1
    )
    for row in edges:
        if any(row.cells[width:]):
            remedy = (
                'Put a name with spaces in "quotes".'
                if delimiter == " "
                else "Write a decimal with a point, and give any other column a header."
            )
            raise ProblemError(f"Line {row.line} has {row.filled} cells where {width} are expected. {remedy}")
        if not row.cell(tail) or not row.cell(head):
            raise ProblemError(f"Line {row.line} does not name both ends of its edge.")
    nodes = dict.fromkeys(name for row in edges for name in (row.cells[tail], row.cells[head]))
    for row in rows:
        if "\n" in row.cell(tail) + row.cell(head):
            raise ProblemError(f"Line {row.line} has a quotation mark that is left open.")
        if row.filled == 1:  # a node with no edges, or a remark; but no edge may slip away as one
            first, *more = re.split(r"[\s,;|，；]+", text := "".join(row.cells))
            if text not in nodes and more and (first in nodes or (len(more) == 2 and is_number(more[1]))):
                raise ProblemError(
                    f"Line {row.line} is not separated as the other lines are, by {delimiter!r}."
                )
            if not more and row.cell(tail):
                nodes[text] = None
    if not edges:
        raise ProblemError("There are no edges to read. Give one on each line: A B 6.")
    places = [f"Line {row.line}" for row in edges]
    cells = [
        (where, "1" if price is None else row.cell(price)) for where, row in zip(places, edges, strict=True)
    ]
    costs = read_numbers(cells, "cost", point_is_usual=delimiter != ";")
    found = [
        (row.cells[tail], row.cells[head], c, where)
        for row, c, where in zip(edges, costs, places, strict=True)
    ]
    return EdgeList(found, False, list(nodes), ["unit_costs"] * (price is None))
