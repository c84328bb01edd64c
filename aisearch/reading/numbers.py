"""Numbers as people write them: 6, 6.5, 6,5, 1 200, 6 km. A column is read together, and nothing is guessed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import inf

from ..errors import ProblemError

NUMBER = re.compile(
    r"(?P<before>[$€£¥]|[A-Z]{3} )? ?(?P<sign>[-+−]?)(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*)"
    r"(?P<exponent>[eE][-+]?\d{1,3})? ?(?P<after>[$€£¥]|(?![OoIl]$)[^\W\d_]{1,10})?"
)
GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1,234 may be a thousand and more, or one and a bit
INFINITE = {"inf", "infinity", "∞"}
NOTHING = {"", "-", "–", "—", "x", "×", "/", ".", "na", "n/a", "none", "null", *INFINITE}  # in a matrix: no edge


def plain(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def is_number(text: str) -> bool:
    return text.isdecimal() or NUMBER.fullmatch(plain(text)) is not None or text.lower() in INFINITE


def decimal_mark(digits: str) -> str | None:
    """The decimal mark that this number alone gives away, if any."""
    marks = [char for char in digits if char in ".,"]
    if len(marks) > 1 and len(set(marks)) == 1:
        return "." if marks[0] == "," else ","
    return marks[-1] if marks and not GROUPED.fullmatch(digits) else None


def read_numbers(cells: Sequence[tuple[str, str]], what: str, point_is_usual: bool = True) -> list[float]:
    """The values of (where, text) cells. Unless `point_is_usual`, a lone 1.234 is as doubtful as 1,234."""
    if all(text.isdecimal() and len(text) < 100 for _, text in cells):
        return [int(text) for _, text in cells]
    matches = [NUMBER.fullmatch(plain(text)) for _, text in cells]
    marks = {decimal_mark(match["digits"]) for match in matches if match} - {None}
    units = Counter((match["before"], match["after"]) for match in matches if match)
    unit = units.most_common(1)[0][0] if units and units[None, None] == 0 and len(cells) > 1 else (None, None)
    values: list[float] = []
    for (where, text), match in zip(cells, matches, strict=True):
        if what == "estimate" and text.lower() in INFINITE:
            values.append(inf)
            continue
        if not text:
            raise ProblemError(f"{where} has no {what}. Give one.")
        if not match or (match["before"], match["after"]) != unit:
            raise ProblemError(f"{where}: the {what} {text!r} is not a number.{hint(text, unit)}")
        digits = re.sub("[ '’]", "", match["digits"])
        mark = decimal_mark(digits) or (next(iter(marks)) if len(marks) == 1 else None)
        if mark is None and ("," in digits or ("." in digits and (marks or not point_is_usual))):
            as_decimal = digits.replace(",", ".") + "0"
            raise ProblemError(f"{where}: {text!r} is ambiguous. Write {re.sub('[.,]', '', digits)} or {as_decimal}.")
        whole, _, fraction = digits.partition(mark or ".")
        if not re.fullmatch(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", whole) or not re.fullmatch(r"\d*", fraction):
            raise ProblemError(f"{where}: the {what} {text!r} is not a number.")
        whole = re.sub("[.,]", "", whole)
        value = float(f"{whole}.{fraction}{match['exponent'] or ''}")
        if value == inf or (value and match["sign"] in ("-", "−")):
            raise ProblemError(f"{where}: the {what} is {text}. Give a finite number, 0 or more.")
        values.append(value if not value.is_integer() else int(value if match["exponent"] else whole or 0))
    return values


def hint(text: str, unit: tuple[str | None, str | None]) -> str:
    for letter, digit in zip("OoIl", "0011", strict=True):
        if letter in text and text.replace(letter, digit).replace(".", "").isdecimal():
            return f" It has the letter {letter} where the digit {digit} may be meant."
    return f" The others are in {unit[0] or unit[1]}." if any(unit) else ""
