"""Splitting a saved or typed table into rows of cells."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from ..errors import ProblemError
from .numbers import is_number

DELIMITERS = ["\t", ";", ",", "|", "，", "；", " "]  # of two that fit equally, the earlier is meant
SAMPLE = 200  # lines that decide the delimiter
COUNTER_NAMES = {"", "id", "no", "nr", "index", "number", "row", "unnamed", "序号", "编号"}
TOTALS = {"total", "totals", "sum", "grand total", "subtotal", "合计", "总计"}
EDGE = re.compile(
    r"\s*(?P<tail>[^<>→]+?)\s*(?P<link><->|↔|--?>|→|--|–|—| - )\s*"
    r"(?P<head>[^:：=]+?)(?:\s*[:：=,，\s(（]\s*[(（]?(?P<cost>[-−]?\d[^\s)）]*)[)）]?)?\s*"
)
HYPHENATED = re.compile(r"\s*(?P<tail>\w+)(?P<link>-)(?P<head>\w+)\s*[:：=\s]\s*(?P<cost>\d\S*)\s*")


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def clean(cell: str) -> str:
    """Without the spaces and unseen characters that editors and exports leave."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell).replace("\xa0", " "))
    return cell.strip().strip("\0")


def uncommented(text: str) -> list[str]:
    """The lines, with comments blanked. A # begins a name, and no comment, where other cells do the same."""
    lines = re.split(r"\r\n|\r|\n", text.rstrip("\x1a"))
    hashes_are_names = re.search(r"(?m)^[^#\n]*\S[\t;, ]+#\w+[\t;, ]+\d|^#\w+[\t;, ]+#\w", text)
    comment = re.compile(
        r'\s*"?(?://|```|sep=.$|#' + (r"(?!\w))" if hashes_are_names else r")") + r"|[\s|:+-]*---[\s|:+-]*$"
    )
    return ["" if comment.match(line) else re.sub(r"\s+(#|//) .*", "", line) if " " in line else line for line in lines]


def split(lines: list[str], delimiter: str) -> list[Row]:
    if delimiter == " ":
        lines = [" ".join(line.split()) for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells := list(map(clean, cells))):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise ProblemError(f"Line {line} cannot be split into cells. Is a quotation mark left open?") from None
    return rows


def drawn_edges(lines: list[str]) -> tuple[list[Row], bool] | None:
    """Rows from lines such as "A -> B 6" or "A-B: 6", if most are like that; and whether arrows direct them."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]

    def match(line: str) -> re.Match[str] | None:
        found = (EDGE.fullmatch(line) or HYPHENATED.fullmatch(line)) if len(line) < 500 else None
        return found if found and not re.search("[,;\t]", (found["tail"] + found["head"]).strip()) else None

    sample = filled[:SAMPLE]
    if 2 * sum(match(line) is not None for _, line in sample) <= len(sample):
        return None
    matches = [(number, match(line)) for number, line in filled]
    directed = any(found and found["link"] in ("->", "-->", "→") for _, found in matches)
    rows = []
    for number, found in matches:
        if found and re.search("[&|]", found["head"]):
            raise ProblemError(f'Line {number} has & or |. An AND/OR graph also needs a line "terminals: t1 t2".')
        if not found or re.search("->|→|--", found["head"]):
            raise ProblemError(f"Line {number} is not one edge. Write it as A -> B 6, or begin it with #.")
        tail, head, cost = clean(found["tail"]), clean(found["head"]), found["cost"] or ""
        rows.append(Row(number, [tail, head, cost]))
        if directed and found["link"] not in ("->", "-->", "→"):
            rows.append(Row(number, [head, tail, cost]))
    tails = {row.cells[0] for row in rows}
    for row in rows:
        if row.cells[1] not in tails and " " in row.cells[1] and row.cells[1].split()[0] in tails:
            raise ProblemError(f"Line {row.line} seems to have several successors. Give each edge its own line.")
    return rows, directed


def table_rows(lines: list[str], width: int) -> tuple[list[Row], str]:
    """The rows and their delimiter. A row of data has at least `width` cells, with a number among them."""
    sample = list(islice(filter(str.strip, lines), SAMPLE))

    def fit(delimiter: str) -> tuple[int, int]:
        rows = split(sample, delimiter)
        wide = sum(row.filled >= 2 for row in rows)
        complete = sum(len(row.cells) >= width and any(map(is_number, row.cells[1:] or row.cells)) for row in rows)
        if delimiter == " " and any(2 * sum(other in line for line in sample) > len(sample) for other in "\t;|"):
            return 0, 0  # spaces inside names
        return complete, wide

    delimiter = max(DELIMITERS, key=fit)
    if delimiter == " " and all(re.search(r",(?!\d)|\D,", line) for line in sample[-3:]):
        delimiter = ","
    rows = split(lines, delimiter)
    if not rows:
        raise ProblemError("There is nothing to read. Give one edge on each line: A B 6.")
    margin = min(next(column for column, cell in enumerate(row.cells) if cell) for row in rows)
    for row in rows if margin else ():
        del row.cells[:margin]
    last = rows[-1]
    if len(rows) > 1 and last.cell(0).lower().rstrip(":：") in TOTALS and last.filled <= 2:
        rows.pop()
    return rows, delimiter
