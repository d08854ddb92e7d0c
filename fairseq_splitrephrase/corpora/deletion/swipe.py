"""SWiPE (Laban et al. 2023): Wikipedia pages, with the edits that simplified them.

People labelled the edits. Which sentences count as deleted is derived here, by our own rule.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...text.files import parse_json
from ..archives import members
from ..records import split_named_by
from .records import Document, paragraphs_of

_DELETIONS = ("semantic_deletion", "syntactic_deletion", "nonsim_noise_deletion")
_DELETED_SHARE = 0.8
_LETTER = re.compile("[A-Za-z0-9]")  # the edits differ from the page in spaces and punctuation


def read_swipe(paths: Sequence[Path]) -> Iterator[Document]:
    for member in members(paths, "swipe_train.json", "swipe_val.json", "swipe_test_id.json"):
        pages = parse_json("\n".join(member.lines()), member.name)
        if not isinstance(pages, list):
            raise InputError(f"{member.name}: expected a JSON list of pages")
        for number, page in enumerate(pages, 1):
            try:
                document = _labelled(page)
            except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
                raise InputError(
                    f"{member.name}, page {number}: expected r_page, r_content, annotations, "
                    "and edits that rebuild r_content"
                ) from None
            if document.paragraphs:
                yield replace(document, split=split_named_by(member.name))


def _labelled(page: dict[str, Any]) -> Document:
    labelled = (each["opis"] for each in page["annotations"] if each["category"] in _DELETIONS)
    deletions = {int(index) for indices in labelled for index in indices}
    gone: list[bool] = []  # for each letter of the original
    for index, edit in enumerate(page["edits"]):
        if edit["type"] != "insert":
            letters = _LETTER.findall(edit["text" if edit["type"] == "equal" else "delete"])
            gone += [edit["type"] == "delete" and index in deletions] * len(letters)
    if len(gone) != len(_LETTER.findall(page["r_content"])):
        raise ValueError("the edits are those of another text")

    paragraphs = paragraphs_of(page["r_content"].split("\n"))
    document, rest = Document(page["r_page"], paragraphs, page["r_page"]), iter(gone)
    sizes = [len(_LETTER.findall(sentence)) for sentence in document.sentences]
    deleted = [sum(islice(rest, size)) >= _DELETED_SHARE * max(size, 1) for size in sizes]
    return replace(document, deleted=deleted)
