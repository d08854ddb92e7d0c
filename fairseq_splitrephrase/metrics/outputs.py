"""Reads the files to be scored, and refuses those that are out of step with each other."""

import re
from pathlib import Path

from ..corpora.tables import unquoted
from ..errors import InputError
from ..text.files import composed, name_of, read_lines
from ..text.segments import marked_sentences

_GENERATED = re.compile(r"([SHD])-(\d+)\t(.*)")
_SUBWORD_MARK = re.compile("▁|Ġ|@@ ")
_CSV_JOINT = re.compile(r'[.!?]"?[,;](?!\s)')  # a delimiter straight after a full stop

References = list[list[list[str]]]  # for each input, its references, each as its sentences


def read_references(path: Path) -> References:
    """As `prepare` writes them: a line for each input, with tabs between its references."""
    rows = (row.split("\t") for row in _filled_lines(path).values())
    return [[marked_sentences(cell) for cell in row if cell.strip()] for row in rows]


def read_test_set(source_path: Path, references_path: Path) -> tuple[list[str], References]:
    """As a user may have saved it: with blank rows, or with a spreadsheet's quotes."""
    sources, rows = _filled_lines(source_path), _filled_lines(references_path)
    if not sources:
        raise InputError(f"{source_path} is empty")
    gaps = [
        (path, n)
        for path, lines in ((source_path, sources), (references_path, rows))
        if (n := _first_gap(lines))
    ]
    if gaps and (len(sources) != len(rows) or len(gaps) == 2 and sources.keys() != rows.keys()):
        path, number = gaps[0]
        raise InputError(f"{path}, line {number}: blank, so the lines may be out of step")
    if len(sources) != len(rows):
        raise InputError(
            f"{source_path} has {len(sources)} lines, but {references_path} has {len(rows)}"
        )
    if len(rows) > 1 and all("\t" not in r and _CSV_JOINT.search(r) for r in rows.values()):
        raise InputError(
            f"{references_path}, line {min(rows)}: this and all other lines look like CSV; "
            "put tabs between references"
        )
    return list(sources.values()), list(map(_references, rows.values(), sources.values()))


def read_hypotheses(path: Path, sources: list[str]) -> list[list[str]]:
    """One output a line, or the best hypothesis for each id in fairseq-generate's output."""
    lines, name = list(map(composed, read_lines(path))), name_of(path)
    if any(map(_GENERATED.fullmatch, lines)):
        lines = _generated(lines, sources, name)
    # A blank line is an empty output, unless there are more lines than inputs.
    while len(lines) > len(sources) and not lines[-1].strip():
        lines.pop()
    if len(filled := list(filter(str.strip, lines))) == len(sources):
        lines = filled
    if len(lines) != len(sources):
        raise InputError(f"{name} has {len(lines)} outputs for {len(sources)} source sentences")
    return list(map(marked_sentences, lines))


def _filled_lines(path: Path) -> dict[int, str]:
    return {n: composed(line) for n, line in enumerate(read_lines(path), 1) if line.strip()}


def _first_gap(lines: dict[int, str]) -> int | None:
    return next((place for place, number in enumerate(lines, 1) if place != number), None)


def _references(row: str, source: str) -> list[list[str]]:
    """Quotes around a reference are its own only if its source has some."""
    cells = filter(None, map(str.strip, row.split("\t")))
    bare = (unquoted(cell) if '""' in cell or '"' not in source else cell for cell in cells)
    return list(map(marked_sentences, bare))


def _generated(lines: list[str], sources: list[str], name: str) -> list[str]:
    found: dict[str, dict[int, str]] = {"S": {}, "H": {}, "D": {}}
    for number, line in enumerate(lines, 1):
        if not (match := _GENERATED.fullmatch(line)):
            continue
        kind, index, text = match[1], int(match[2]), match[3]
        where = f"{name}, line {number}"
        if index >= len(sources):
            raise InputError(f"{where}: id {index}, but the source has only {len(sources)} lines")
        if kind == "S":
            if index in found["S"]:
                raise InputError(f"{where}: id {index} comes twice; is this two runs in one file?")
            _check_source(text, sources[index], f"{where}: S-{index}")
        found[kind].setdefault(index, text.partition("\t")[2])  # an n-best list has the best first

    outputs = found["D"] or found["H"]
    missing = [index for index in range(len(sources)) if index not in outputs]
    if missing:
        raise InputError(
            f"{name} lacks {len(missing)} of {len(sources)} outputs; the first is id {missing[0]}"
        )
    return [outputs[index] for index in range(len(sources))]


def _check_source(echoed: str, source: str, where: str) -> None:
    if _SUBWORD_MARK.search(echoed) and not _SUBWORD_MARK.search(source):
        raise InputError(
            f"{where} is still in subwords; generate with --task split_rephrase from the "
            "prepared folder, or with --post-process"
        )
    rest = "".join(source.split())
    first, *parts = re.split("<unk>", "".join(echoed.split()))
    # Each <unk> stands for any text, so the parts between them need only come in order.
    matches = rest.startswith(first) if parts else rest == first
    for part in (first, *parts):
        matches &= part in rest
        rest = rest[rest.find(part) + len(part) :]
    if not matches:
        raise InputError(f"{where} is not that line of the source file; is this another split?")
