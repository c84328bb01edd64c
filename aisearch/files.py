"""Writing a file with an error that a user can act on, and catching what C code prints."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from .errors import OptionError, SearchError


def check_ending(path: str | os.PathLike[str], endings: Sequence[str]) -> str:
    """The file name's ending, which has to be one of these."""
    if (ending := Path(path).suffix.lower()) not in endings:
        raise OptionError(f"Cannot save this as {Path(path).name!r}. End the name in {', '.join(endings)}.")
    return ending


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)
    except OSError as error:
        raise SearchError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def captured_stderr() -> Iterator[list[str]]:
    """Catch what Graphviz writes to standard error, which a notebook would show as a red box.

    Afterwards the list holds that text.
    """
    said: list[str] = []
    saved = os.dup(2)
    with TemporaryFile() as file:
        os.dup2(file.fileno(), 2)
        try:
            yield said
        finally:
            os.dup2(saved, 2)
            os.close(saved)
            file.seek(0)
            said.append(re.sub(r"\s+", " ", file.read().decode(errors="replace")).strip())
