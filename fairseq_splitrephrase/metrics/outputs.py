"""Reads the files to be scored, and refuses those that are out of step with each other."""

import re
from pathlib import Path

from ..errors import InputError
from ..text.files import read_lines
from ..text.segments import marked_sentences

_GENERATED = re.compile(r"([SHD])-(\d+)\t(.*)")
_SUBWORD_MARK = re.compile("▁|Ġ|@@ ")


def read_sources(path: Path) -> list[str]:
    sources = _filled_lines(path)
    if not sources:
        raise InputError(f"{path} is empty")
    return sources


def read_references(path: Path) -> list[list[list[str]]]:
    """For each line, its tab-separated references, each as a list of sentences."""
    return [
        [marked_sentences(reference) for reference in line.split("\t") if reference.strip()]
        for line in _filled_lines(path)
    ]


def read_hypotheses(path: Path, sources: list[str]) -> list[list[str]]:
    """One output a line, or the best hypothesis for each id in fairseq-generate's output."""
    lines = list(read_lines(path))
    if any(map(_GENERATED.fullmatch, lines)):
        lines = _generated(lines, sources, path)
    # A blank line is an empty output, unless there are more lines than inputs.
    while len(lines) > len(sources) and not lines[-1].strip():
        lines.pop()
    if len(lines) != len(sources):
        raise InputError(f"{path} has {len(lines)} outputs for {len(sources)} source sentences")
    return list(map(marked_sentences, lines))


def _filled_lines(path: Path) -> list[str]:
    lines = list(read_lines(path))
    while lines and not lines[-1].strip():
        lines.pop()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            raise InputError(f"{path}, line {number}: blank, so the lines may be out of step")
    return lines


def _generated(lines: list[str], sources: list[str], path: Path) -> list[str]:
    found: dict[str, dict[int, str]] = {"S": {}, "H": {}, "D": {}}
    for number, line in enumerate(lines, 1):
        if not (match := _GENERATED.fullmatch(line)):
            continue
        kind, index, text = match[1], int(match[2]), match[3]
        where = f"{path}, line {number}"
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
            f"{path} lacks {len(missing)} of {len(sources)} outputs; the first is id {missing[0]}"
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
