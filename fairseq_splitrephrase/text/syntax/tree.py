"""A dependency tree, with Penn tags and the relations of spaCy's English models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .tokens import Token


class Analysis(NamedTuple):
    """A parser's reading of one token."""

    tag: str
    head: int  # the token's own place, for the root
    relation: str
    is_person: bool = False  # it is part of a person's name


@dataclass(eq=False, repr=False)
class Node:
    place: int
    text: str
    word: str
    tag: str
    relation: str
    is_person: bool
    head: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def dependents(self, *relations: str) -> list["Node"]:
        return [child for child in self.children if child.relation in relations]

    def ancestors(self) -> Iterator["Node"]:
        node = self.head
        while node:
            yield node
            node = node.head

    @cached_property
    def span(self) -> range:
        """The places of the phrase that this word heads."""
        spans = [range(self.place, self.place + 1), *(child.span for child in self.children)]
        return range(min(s.start for s in spans), max(s.stop for s in spans))


class Tree:
    def __init__(self, sentence: str, tokens: Sequence[Token], analyses: Sequence[Analysis]):
        """The analyses make one tree with no crossing arcs."""
        self.sentence, self.tokens = sentence, tokens
        self.nodes = [
            Node(place, t.text, t.word, a.tag, a.relation, a.is_person and t.text[0].isupper())
            for place, (t, a) in enumerate(zip(tokens, analyses, strict=True))
        ]
        for node, analysis in zip(self.nodes, analyses, strict=True):
            if analysis.head == node.place:
                self.root = node
            else:
                node.head = self.nodes[analysis.head]
                node.head.children.append(node)

    def text(self, start: int, stop: int) -> str:
        """The tokens from `start` to `stop`, as the sentence writes them."""
        if start >= stop:
            return ""
        return self.sentence[self.tokens[start].start : self.tokens[stop - 1].end]
