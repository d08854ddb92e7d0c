"""WebSplit v1.0 (Narayan et al. 2017): one large file of blocks, and a list of ids per split."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from ..errors import InputError
from ..text.files import parse_json
from .archives import Member, members
from .records import Example, Sentences

_IDS_FILE = "Split-train-dev-test.benchmark-v1.0.json"
_TEXT_FILE = "final-complexsimple-meanpreserve-intreeorder-full.txt"
_SPLITS = {"TRAIN": "train", "VALIDATION": "valid", "TEST": "test"}
_HEADER = re.compile(r"COMPLEX-(\d+)(:MR-\d+(:SIMPLE-\d+(:SPTYPE.*)?)?)?")


def read_websplit(paths: Sequence[Path]) -> Iterator[Example]:
    splits = _read_splits(paths)
    for member in members(_holding(paths, _TEXT_FILE), _TEXT_FILE):
        for identifier, blocks in groupby(_blocks(member), key=lambda block: int(block[0][1])):
            source = ""
            references: dict[Sentences, None] = {}  # an ordered set
            for header, body in blocks:
                if not header[2]:
                    source = " ".join(body)
                elif header[3] and not header[4] and body:
                    references[tuple(body)] = None
            if not source or not references:
                raise InputError(
                    f"{member.name}: COMPLEX-{identifier} lacks its sentence or its references"
                )
            if identifier in splits:
                yield Example(splits[identifier], source, tuple(references))


def _holding(paths: Sequence[Path], filename: str) -> list[Path]:
    """The input that is `filename`, or else the folders and archives to look for it in."""
    named = [path for path in paths if path.name.startswith(filename)]
    other = [path for path in paths if not path.name.startswith((_IDS_FILE, _TEXT_FILE))]
    if not named and not other:
        raise InputError(f"WebSplit also needs {filename}; give the whole archive or folder")
    return named or other


def _read_splits(paths: Sequence[Path]) -> dict[int, str]:
    splits: dict[int, str] = {}
    for member in members(_holding(paths, _IDS_FILE), _IDS_FILE):
        ids = parse_json("\n".join(member.lines()), member.name)
        try:
            splits |= {int(id_): split for key, split in _SPLITS.items() for id_ in ids[key]}
        except (KeyError, TypeError, ValueError, OverflowError):
            raise InputError(f"{member.name}: expected ids under {', '.join(_SPLITS)}") from None
    return splits


def _blocks(member: Member) -> Iterator[tuple[re.Match[str], list[str]]]:
    header = None
    body: list[str] = []
    for number, line in enumerate(member.lines(), 1):
        if next_header := _HEADER.fullmatch(line.strip()):
            if header:
                yield header, body
            header, body = next_header, []
        elif line.strip():
            if not header:
                raise InputError(f"{member.name}, line {number}: expected `COMPLEX-1`")
            body.append(" ".join(line.split()))
    if header:
        yield header, body
