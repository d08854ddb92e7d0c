"""WikiSplit (Botha et al. 2018): `complex<TAB>first <::::> second`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..text.segments import marked_sentences
from .archives import members
from .records import Example, split_named_by
from .tables import cells_of


def read_wikisplit(paths: Sequence[Path]) -> Iterator[Example]:
    for member in members(paths, "*.tsv"):
        split = split_named_by(member.name)
        for number, line in enumerate(member.lines(), 1):
            if not (cells := cells_of(line)):
                continue
            source, target = cells[0], cells[-1]
            if (
                len(cells) != 2
                or not source
                or "<::::>" not in target
                or not marked_sentences(target)
            ):
                raise InputError(
                    f"{member.name}, line {number}: expected `complex<TAB>first <::::> second`; "
                    "for other tables use `prepare pairs`"
                )
            yield Example(split, " ".join(source.split()), (tuple(marked_sentences(target)),))
