"""Tidy tree layout: each parent is centred over its children, and subtrees are packed as close as they fit."""

from collections.abc import Mapping, Sequence

GAP = 9.0
Contour = list[tuple[float, float]]  # how far a subtree reaches left and right at each level


def tidy(
    order: Sequence[int], children: Mapping[int, list[int]], reach: Mapping[int, tuple[float, float]]
) -> dict[int, float]:
    """Each node's x. `order` has the root first and parents before children; `reach` is (leftward, rightward)."""
    contours: dict[int, Contour] = {}
    offsets: dict[int, float] = {}
    for node in reversed(order):
        below: Contour = []
        for child in children[node]:
            contour = contours.pop(child)
            shift = max((right - left + GAP for (_, right), (left, _) in zip(below, contour, strict=False)), default=0)
            offsets[child] = shift
            moved = [(left + shift, right + shift) for left, right in contour]
            shared = [(old[0], new[1]) for old, new in zip(below, moved, strict=False)]
            below = shared + below[len(shared) :] + moved[len(shared) :]
        middle = offsets[children[node][-1]] / 2 if children[node] else 0
        for child in children[node]:
            offsets[child] -= middle
        contours[node] = [(-reach[node][0], reach[node][1]), *((a - middle, b - middle) for a, b in below)]
    x = {order[0]: 0.0}
    for node in order:
        x.update({child: x[node] + offsets[child] for child in children[node]})
    return x
