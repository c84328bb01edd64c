"""A labelled matrix: a table whose header's names head its rows too."""

from collections import Counter

from ..errors import ProblemError, suggestion
from .edges import EdgeList, is_symmetric
from .numbers import NOTHING, is_number, read_numbers
from .rows import COUNTER_NAMES, TOTALS, Row


def matrix(rows: list[Row], delimiter: str) -> EdgeList | None:
    """None if the table is no matrix."""
    for top, header in enumerate(rows[:10]):
        body = [row for row in rows[top + 1 :] if row.filled > 1 or row.cell(0) in header.cells]
        body = [row for row in body if row.cell(0).lower() not in TOTALS]
        if not 2 <= len(body) <= 2 * len(header.cells):
            continue
        if header.cell(0) == body[0].cell(0) and header.filled == len(body):  # typed with no corner
            header = Row(header.line, ["", *header.cells])
        for side in range(len(header.cells)):
            if fits(header, body, side):
                return read_matrix(header, body, side, delimiter)
    return None


def fits(header: Row, body: list[Row], side: int) -> bool:
    """Could column `side` hold the rows' names?"""
    names = {row.cell(side).casefold() for row in body} - {""}
    columns = [c for c, cell in enumerate(header.cells) if c != side and cell.casefold() in names]
    if len(columns) < max(2, 0.6 * len(body)) or is_number(header.cell(side)):
        return False
    entries = [row.cell(column) for row in body[:20] for column in columns]
    numbers = sum(map(is_number, entries))
    return numbers > sum(entry.lower() not in NOTHING for entry in entries) / 2


def labelled_columns(header: Row, body: list[Row], side: int) -> dict[int, str]:
    """Each column of costs, with its node's name as the rows spell it."""
    names = Counter(row.cell(side) for row in body)
    by_case = {name.casefold(): name for name in names}
    columns = {}
    for column, label in enumerate(header.cells):
        if column != side and (label in names or label.casefold() in by_case):
            columns[column] = label if label in names else by_case[label.casefold()]
        elif (
            column != side
            and label.lower() not in TOTALS | COUNTER_NAMES
            and any(is_number(row.cell(column)) for row in body)
        ):
            raise ProblemError(f"Line {header.line}: no row is headed {label!r}.{suggestion(label, names)}")
    headed = Counter(columns.values())
    for row in body:
        if (name := row.cell(side)) and (headed[name], names[name]) == (1, 1):
            continue
        raise ProblemError(
            f"Line {row.line}: {name!r} heads {names[name]} of the rows and {headed[name]} of the columns. "
            "A matrix has one of each."
        )
    return columns


def read_matrix(header: Row, body: list[Row], side: int, delimiter: str) -> EdgeList:
    columns = labelled_columns(header, body, side)
    width = max(column for column, cell in enumerate(header.cells) if cell or column == side) + 1
    cells, blanks = [], False
    for row in body:
        if any(row.cells[width:]) or (delimiter == " " and len(row.cells) < width):
            raise ProblemError(
                f"Line {row.line} has {row.filled - 1} entries for {len(columns)} columns. Write - for no edge."
            )
        for column, head in columns.items():
            if row.cell(column).lower() not in NOTHING:
                cells.append((row.cell(side), head, (f"Line {row.line}, column {head}", row.cell(column))))
            elif head != row.cell(side):
                blanks = True
    costs = read_numbers([cell for _, _, cell in cells], "cost", point_is_usual=delimiter != ";")
    entries = [(a, b, cost, where) for (a, b, (where, _)), cost in zip(cells, costs, strict=True) if cost or a != b]
    # Where nothing else marks a missing edge, 0 does, as in any adjacency matrix.
    edges = [entry for entry in entries if entry[2] or blanks]
    return EdgeList(edges, not is_symmetric(edges), list(columns.values()), ["zeros"] * (len(edges) < len(entries)))
