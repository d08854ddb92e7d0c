"""DeSSE (Gao et al. 2021): line-aligned `.complex` and `.simple` files of natural text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from ..errors import InputError
from ..text.sentences import split_sentences
from .archives import members
from .records import Example, split_named_by


def read_desse(paths: Sequence[Path]) -> Iterator[Example]:
    files = {
        member.name.removesuffix(".gz"): [" ".join(line.split()) for line in member.lines()]
        for member in members(paths, "*.complex", "*.simple")
    }
    for stem in sorted({name.rpartition(".")[0] for name in files}):
        rows = zip_longest(files.get(f"{stem}.complex", []), files.get(f"{stem}.simple", []))
        for number, (source, target) in enumerate(rows, 1):
            if source and target:
                yield Example(split_named_by(stem), source, (tuple(split_sentences(target)),))
            elif source is None and target or target is None and source:
                raise InputError(f"only one of {stem}.complex and .simple has a line {number}")
