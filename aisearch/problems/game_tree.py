"""A game tree written out as nested lists."""

from collections.abc import Sequence
from itertools import count, product
from numbers import Real
from string import ascii_uppercase
from typing import Any

from ..errors import ProblemError
from ..quantities import show
from ..words import say


class GameTree:
    """A list is a position and a number is a leaf's value for MAX. A move is a child's index.

    Inner nodes are named A, B, C, … in level order. A list that is used twice is one position.

    >>> GameTree([[3, 12, 8], [2, 4, 6]]).moves("A")
    [(0, 'B'), (1, 'C')]
    """

    explicit = True  # pictures show the whole tree, and grey what the search leaves out

    def __init__(self, tree: Sequence[Any] | float) -> None:
        letters = ("".join(name) for length in count(1) for name in product(ascii_uppercase, repeat=length))
        self.tree, self.start = tree, next(letters)
        self._moves: dict[str, list[tuple[int, str]]] = {}
        self._values: dict[str, float] = {}
        names = {id(tree): self.start}
        waiting: list[tuple[str, Any]] = [(self.start, tree)]
        for name, node in waiting:
            if isinstance(node, Real) and node == node:
                self._values[name] = node  # type: ignore[assignment]
                continue
            if not isinstance(node, list | tuple) or not node:
                raise ProblemError(f"Node {name} of the game tree is {node!r}. Give a number, or a list of children.")
            self._moves[name] = []
            for move, child in enumerate(node):
                inner = isinstance(child, list | tuple)
                shared = isinstance(child, list) and id(child) in names
                if not shared:
                    names[id(child)] = next(letters) if inner else f"{name}{move + 1}"
                    waiting.append((names[id(child)], child))
                self._moves[name].append((move, names[id(child)]))

    def moves(self, name: str) -> list[tuple[int, str]]:
        return self._moves.get(name, [])

    def evaluate(self, name: str) -> float:
        """A leaf's value. An inner node has none written, and counts as even: 0."""
        return self._values.get(name, 0)

    def name_move(self, move: int) -> str:
        child = self.moves(self.start)[move][1]
        return say("move.leaf" if child in self._values else "move.node", move=self.inscription(child))

    def inscription(self, name: str) -> str:
        """What pictures write inside the node."""
        return show(self._values[name]) if name in self._values else name
