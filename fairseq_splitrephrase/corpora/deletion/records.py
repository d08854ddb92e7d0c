"""What the readers of documents yield."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...text.sentences import split_sentences

Paragraphs = list[list[str]]


@dataclass(frozen=True)
class Document:
    """`deleted` and `roles` have an entry for each sentence, or are empty."""

    name: str
    paragraphs: Paragraphs
    headline: str = ""
    deleted: list[bool] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    split: str = "train"

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]


@dataclass(frozen=True)
class DocumentPair:
    original: Document
    simple: Paragraphs


def paragraphs_of(lines: Iterable[str]) -> Paragraphs:
    """Each line that has text is a paragraph."""
    return [split_sentences(" ".join(line.split())) for line in lines if line.strip()]
