"""What happened to each sentence."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar


@dataclass(frozen=True)
class Record:
    source: str  # the input's characters from `start` to `end`
    start: int
    end: int
    sentences: list[str]  # [source] if it was kept, and none if it was deleted
    status: Literal["split", "kept", "deleted"]
    reason: str | None  # why it was not split


@dataclass(frozen=True)
class DeletionRecord(Record):
    delete_probability: float  # 0 for a title or a caption, which the model is not shown
    role: str | None  # from a model that has discourse roles


_Record = TypeVar("_Record", bound=Record)


@dataclass(frozen=True)
class Result(Generic[_Record]):
    text: str
    records: list[_Record]
