"""Batches of sentences of like length, so that little is padding."""

import math
from collections.abc import Iterator, Sequence, Sized


def batches_by_length(
    rows: Sequence[Sized], max_tokens: float, max_rows: float = math.inf
) -> Iterator[list[int]]:
    """The rows' indices, shortest first. A row of more than `max_tokens` is a batch by itself."""
    batch: list[int] = []
    for index in sorted(range(len(rows)), key=lambda index: len(rows[index])):
        if batch and (len(batch) == max_rows or (len(batch) + 1) * len(rows[index]) > max_tokens):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
