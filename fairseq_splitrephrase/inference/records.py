"""What happened to each sentence."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Record:
    source: str  # the input's characters from `start` to `end`
    start: int
    end: int
    sentences: list[str]  # [source] if it was kept
    status: Literal["split", "kept"]
    reason: str | None  # why it was kept


@dataclass(frozen=True)
class Result:
    text: str
    records: list[Record]
