"""Showing an algorithm's own source in a chapter, so that no copy of it can go stale."""

from inspect import getsource
from textwrap import dedent
from typing import Any


class Source:
    def __init__(self, code: str) -> None:
        self.code = code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}```"

    def __repr__(self) -> str:
        return self.code


def source(*definitions: Any) -> Source:
    return Source("\n\n".join(dedent(getsource(definition)) for definition in definitions))
