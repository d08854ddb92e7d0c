"""A training target as segments that can be put in any order."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..text.segments import join_segments, split_segments

Order = tuple[int, ...]


@dataclass(frozen=True)
class Step:
    """Tokens for a decoder to read, and the token that should follow each."""

    inputs: list[int]
    outputs: list[int]


@dataclass(frozen=True)
class Target:
    start: int  # what the decoder reads first
    lead: list[int]  # a leading <s> belongs to no segment
    segments: list[list[int]]
    separator: int
    end: int

    @classmethod
    def parse(cls, tokens: list[int], start: int, separator: int, bos: int) -> "Target":
        lead = tokens[:1] if tokens[0] == bos else []
        segments = split_segments(tokens[len(lead) : -1], separator)
        return cls(start, lead, segments, separator, tokens[-1])

    @property
    def size(self) -> int:
        return len(self.segments)

    @property
    def length(self) -> int:
        return len(self.lead) + sum(map(len, self.segments)) + self.size

    @property
    def given(self) -> Order:
        return tuple(range(self.size))

    def whole(self, order: Order) -> Step:
        body = self.lead + join_segments((self.segments[i] for i in order), self.separator)
        return Step([self.start, *body], [*body, self.end])

    def last_step(self, prefix: Order) -> Step:
        """The last segment of `prefix`, with the token that closes it."""
        first, last = len(prefix) == 1, len(prefix) == self.size
        body = (self.lead if first else []) + self.segments[prefix[-1]]
        return Step(
            [self.start if first else self.separator, *body],
            [*body, self.end if last else self.separator],
        )

    def continuations(self, prefix: Order) -> Iterator[Order]:
        """`prefix` with each unused segment added. Of equal segments, only the first is tried."""
        tried = []
        for index, segment in enumerate(self.segments):
            if index not in prefix and segment not in tried:
                tried.append(segment)
                yield (*prefix, index)
