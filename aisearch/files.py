"""Writing a file with an error that a user can act on, and catching what C code prints."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from .errors import SearchError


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
