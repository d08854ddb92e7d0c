"""Wiki-Auto (Jiang et al. 2020), with the automatic labels of Cripwell et al. 2023."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...errors import InputError
from ..archives import members
from ..records import split_named_by
from ..tables import csv_rows
from .records import Document

_COLUMNS = ("title", "pair_id", "sent_id", "complex", "label")
_LABELS = ("delete", "ignore", "rephrase", "ssplit", "dsplit")


def read_wiki_auto(paths: Sequence[Path]) -> Iterator[Document]:
    for member in members(paths, "*sents*.csv"):
        pages: dict[str, list[tuple[int, str, str, bool]]] = defaultdict(list)
        for where, row in csv_rows(member, _COLUMNS):
            if not row["sent_id"].isdecimal() or row["label"] not in _LABELS:
                raise InputError(
                    f"{where}: expected a number as sent_id, and as label one of "
                    + ", ".join(_LABELS)
                )
            sentence = " ".join(row["complex"].split())
            entry = int(row["sent_id"]), row["title"], sentence, row["label"] == "delete"
            pages[row["pair_id"]].append(entry)
        for entries in pages.values():
            _, (title, *_), sentences, deleted = zip(*sorted(entries), strict=True)
            split = split_named_by(member.name)
            yield Document(title, [list(sentences)], title, list(deleted), split=split)
