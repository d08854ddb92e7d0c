"""What the corpus readers yield."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

SPLITS = ("train", "valid", "test")

Sentences = tuple[str, ...]


@dataclass(frozen=True)
class Example:
    """A complex sentence and its reference splits."""

    split: str
    source: str
    references: tuple[Sentences, ...]


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str


@dataclass(frozen=True)
class Description:
    """A text and the triples that it states."""

    split: str
    text: str
    triples: tuple[Triple, ...]


@dataclass(frozen=True)
class Fact:
    split: str
    sentence: str
    triple: Triple
    label: str  # TRUE, or the corruption that made it false


TRUE = "true"
CORRUPTIONS = ("relation", "argument")


def split_named_by(filename: str) -> str:
    """The split that a file's name gives: `dev.tsv` is validation, `tune.tsv` training."""
    words = set(re.findall("[a-z]+", PurePath(filename).name.lower()))
    if "train" in words:
        return "train"
    if "test" in words:
        return "test"
    return "valid" if words & {"valid", "validation", "val", "dev"} else "train"
