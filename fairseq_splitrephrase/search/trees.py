"""The best dependency tree with one root and no crossing arcs (Eisner 1996)."""

import numpy as np
from numpy.typing import NDArray

_LEFT, _RIGHT = 0, 1  # the end of a span at which its head stands
_OPEN, _CLOSED = 0, 1  # an open span is one arc; a closed one has all its dependents


def best_heads(scores: NDArray[np.float32]) -> list[int]:
    """`scores[d, h]` is for making h the head of d, and `scores[d, d]` for making d the root."""
    size = len(scores)
    best = np.zeros((2, 2, size, size), dtype=scores.dtype)  # kind x side x first x last
    joints = np.zeros(best.shape, dtype=int)

    def keep_best(kind: int, side: int, totals: NDArray, places: NDArray) -> None:
        choice = totals.argmax(axis=1)[:, None]
        best[kind, side, first, last] = np.take_along_axis(totals, choice, 1)
        joints[kind, side, first, last] = np.take_along_axis(places, choice, 1)

    opened, closed = best
    for width in range(1, size):
        first = np.arange(size - width)[:, None]
        last, middle = first + width, first + np.arange(width)  # spans x 1, spans x width
        halves = closed[_LEFT, first, middle] + closed[_RIGHT, middle + 1, last]
        keep_best(_OPEN, _LEFT, halves + scores[last, first], middle)
        keep_best(_OPEN, _RIGHT, halves + scores[first, last], middle)
        after = middle + 1
        keep_best(_CLOSED, _LEFT, opened[_LEFT, first, after] + closed[_LEFT, after, last], after)
        totals = closed[_RIGHT, first, middle] + opened[_RIGHT, middle, last]
        keep_best(_CLOSED, _RIGHT, totals, middle)

    root = int((closed[_RIGHT, 0] + closed[_LEFT, :, -1] + scores.diagonal()).argmax())
    heads = [root] * size
    pending = [(_CLOSED, _RIGHT, 0, root), (_CLOSED, _LEFT, root, size - 1)]
    while pending:
        kind, side, start, end = span = pending.pop()
        if start == end:
            continue
        joint = int(joints[span])
        if kind == _OPEN:
            head, dependent = (start, end) if side == _LEFT else (end, start)
            heads[dependent] = head
            pending += [(_CLOSED, _LEFT, start, joint), (_CLOSED, _RIGHT, joint + 1, end)]
        elif side == _LEFT:
            pending += [(_OPEN, _LEFT, start, joint), (_CLOSED, _LEFT, joint, end)]
        else:
            pending += [(_CLOSED, _RIGHT, start, joint), (_OPEN, _RIGHT, joint, end)]
    return heads
