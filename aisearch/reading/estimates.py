"""Heuristic tables."""

import re
from itertools import zip_longest
from typing import Any

from ..errors import ProblemError
from .numbers import NOTHING, is_number, read_numbers
from .rows import Row, clean, table_rows, uncommented


def estimates_from_json(data: Any) -> dict[str, float]:
    if not isinstance(data, dict):
        raise ProblemError('A heuristic table in JSON looks like {"A": 14, "B": 10}.')
    values = read_numbers([(f"The entry {name!r}", str(value)) for name, value in data.items()], "estimate")
    return dict(zip(map(clean, data), values, strict=True))


def below_the_header(rows: list[Row]) -> list[Row]:
    """The rows after any title and header. An entry whose estimate is faulty is neither."""
    top = 0
    for number, row in enumerate(rows):
        second = row.cell(1).lower()
        if row.filled == 2 and is_number(second):
            break
        is_word = re.fullmatch(r"[^\W\d]\D*|h\d.*", second) and second not in {"nan", *NOTHING}
        if is_word or row.filled > 2 or (row.filled == 1 and " " in row.cell(0)):
            top = number + 1
    return rows[top:] or rows


def estimates_from_table(text: str) -> dict[str, float]:
    lines = [
        re.sub(r"^\s*(?:h\((.+)\)|([^,;\t]+?))\s*[:：=]\s*(\d\S*)\s*$", r"\1\2\t\3", line) for line in uncommented(text)
    ]
    rows, delimiter = table_rows(lines, width=2)
    if len(rows) == 2 and rows[0].filled > 2 and all(map(is_number, rows[1].cells[1:])):  # names above their values
        pairs = list(zip_longest(rows[0].cells, rows[1].cells, fillvalue=""))
        rows = [Row(rows[1].line, list(pair)) for pair in pairs if any(pair)]
    rows = [row for row in below_the_header(rows) if row.filled > 1 or " " not in row.cell(0)]
    values = read_numbers([(f"Line {row.line}", row.cell(1)) for row in rows], "estimate", delimiter != ";")
    table: dict[str, float] = {}
    for row, value in zip(rows, values, strict=True):
        if any(row.cells[2:]):
            raise ProblemError(f"Line {row.line} has {row.filled} cells. Give a node and its estimate: A 14.")
        if table.setdefault(row.cell(0), value) != value:
            raise ProblemError(f"Line {row.line} gives {row.cell(0)!r} a second, different estimate.")
    return table
