"""A user's own pairs, as TSV or JSON Lines."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..text.files import NOT_TEXT, parse_json
from ..text.segments import marked_sentences
from ..text.sentences import split_sentences
from .archives import Member, members
from .records import Example, split_named_by
from .tables import cells_of

_SOURCE_NAMES = ("source", "complex", "input", "src", "original", "sentence", "long")
_TARGET_NAMES = ("target", "simple", "output", "tgt", "split", "sentences", "short", "reference")

_Row = tuple[int, Any, Any]  # line number, source, target


def read_pairs(paths: Sequence[Path]) -> Iterator[Example]:
    for member in members(paths, "*.tsv", "*.jsonl"):
        is_json = member.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json"))
        split = split_named_by(member.name)
        for number, source, target in _json_rows(member) if is_json else _tsv_rows(member):
            sentences = _sentences(target)
            if not isinstance(source, str) or not source.strip() or not sentences:
                raise InputError(
                    f"{member.name}, line {number}: the source or the target is empty or not text"
                )
            if NOT_TEXT.search("".join([source, *sentences])):  # JSON can escape anything
                raise InputError(f"{member.name}, line {number}: a NUL or a broken \\u escape")
            yield Example(split, " ".join(source.split()), (tuple(sentences),))


def _sentences(target: Any) -> list[str]:
    if isinstance(target, str):
        marked = marked_sentences(target)
        return marked if len(marked) != 1 else split_sentences(marked[0])
    if isinstance(target, list) and all(isinstance(sentence, str) for sentence in target):
        return [" ".join(sentence.split()) for sentence in target if sentence.strip()]
    return []


def _named_columns(names: Sequence[str]) -> tuple[int, int] | None:
    """Where the source and the target stand, if `names` is a header."""
    places = {
        re.sub(r"[ _](sentences?|text)$", "", n.strip().lower()): i for i, n in enumerate(names)
    }
    sources = [places[name] for name in _SOURCE_NAMES if name in places]
    targets = [places[name] for name in _TARGET_NAMES if name in places]
    return (sources[0], targets[0]) if sources and targets else None


def _json_rows(member: Member) -> Iterator[_Row]:
    for number, line in enumerate(member.lines(), 1):
        if not line.strip():
            continue
        row = parse_json(line, member.name, number)
        columns = _named_columns(list(row)) if isinstance(row, dict) else None
        if columns is None:
            raise InputError(
                f'{member.name}, line {number}: expected an object with "source" and "target"'
            )
        values = list(row.values())
        yield number, values[columns[0]], values[columns[1]]


def _tsv_rows(member: Member) -> Iterator[_Row]:
    columns, width = None, 2
    for number, line in enumerate(member.lines(), 1):
        cells = cells_of(line)
        if not cells:
            continue
        if header := _named_columns(cells):
            columns, width = header, len(cells)
            continue
        where = f"{member.name}, line {number}"
        if columns is None and all(len(cell.split()) < 2 for cell in cells) and len(cells) > 1:
            raise InputError(f"{where}: if this is a header, name its columns source and target")
        columns = columns or (0, 1)
        if not max(columns) < len(cells) <= width:
            raise InputError(
                f"{where}: expected {width} columns separated by tabs, and found {len(cells)}; "
                "a row is `source<TAB>target`, unless a header row names those two columns"
            )
        yield number, cells[columns[0]], cells[columns[1]]
