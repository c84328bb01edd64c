"""Writing a file, with an error that a user can act on."""

from os import PathLike
from pathlib import Path

from .errors import SearchError


def write_file(path: str | PathLike[str], data: bytes) -> None:
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)
    except OSError as error:
        raise SearchError(f"Cannot write {path}: {error.strerror}.") from None
