"""A user's own pairs, as a table or as JSON Lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..text.files import NOT_TEXT, composed, parse_json_lines, tidied
from ..text.segments import marked_sentences
from ..text.sentences import split_sentences
from .archives import Member, members
from .records import Example, split_named_by
from .tables import cells_of, delimited_rows, header_readings

_SOURCE_NAMES = ("source", "complex", "input", "src", "original", "sentence", "long")
_TARGET_NAMES = ("target", "simple", "output", "tgt", "split", "sentences", "short", "reference")
_TITLE_LINES = 20

_Row = tuple[int, Any, Any]  # line number, source, target


def read_pairs(paths: Sequence[Path]) -> Iterator[Example]:
    for member in members(paths, "*.tsv", "*.jsonl"):
        is_json = member.suffix in (".jsonl", ".ndjson", ".json")
        split = split_named_by(member.name)
        for number, source, target in _json_rows(member) if is_json else _table_rows(member):
            sentences = _sentences(target)
            if not isinstance(source, str) or not source.strip() or not sentences:
                raise InputError(
                    f"{member.name}, line {number}: the source or the target is empty or not text"
                )
            if NOT_TEXT.search("".join([source, *sentences])):  # JSON can escape anything
                raise InputError(f"{member.name}, line {number}: a NUL or a broken \\u escape")
            yield Example(split, tidied(source), (tuple(map(composed, sentences)),))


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
    for number, row in parse_json_lines(member.lines(), member.name):
        columns = _named_columns(list(row)) if isinstance(row, dict) else None
        if columns is None:
            raise InputError(
                f'{member.name}, line {number}: expected an object with "source" and "target"'
            )
        values = list(row.values())
        yield number, values[columns[0]], values[columns[1]]


def _table_rows(member: Member) -> Iterator[_Row]:
    columns, width = None, 2
    for number, cells in _cells(member):
        if header := _named_columns(cells):
            columns, width = header, len(cells)
            continue
        where = f"{member.name}, line {number}"
        if columns is None and all(len(cell.split()) < 2 for cell in cells) and len(cells) > 1:
            raise InputError(f"{where}: if this is a header, name its columns source and target")
        columns = columns or (0, 1)
        if len(cells) <= max(columns) or any(cells[width:]):
            raise InputError(
                f"{where}: expected {width} columns, and found {len(cells)}; "
                "a row is `source<TAB>target`, unless a header row names those two columns"
            )
        yield number, cells[columns[0]], cells[columns[1]]


def _cells(member: Member) -> Iterator[tuple[int, list[str]]]:
    """From the header on, if there is one. It may have a title above it, and sets the delimiter."""
    lines = enumerate(member.lines(), 1)
    top = list(islice(lines, _TITLE_LINES))
    delimiter = "\t"
    for index, (_, line) in enumerate(top):
        if found := [each for each, names in header_readings(line) if _named_columns(names)]:
            top, delimiter = top[index:], found[0]
            break
        if sum(len(cell.split()) > 1 for cell in line.split("\t")) > 1:
            break  # a pair, and so no title
    if delimiter != "\t":
        return delimited_rows(member.name, chain(top, lines), delimiter)
    return ((number, cells) for number, line in chain(top, lines) if (cells := cells_of(line)))
