"""NewsDiscourse (Choubey et al. 2020): numbered sentences, and a brat file with their roles."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from ...errors import InputError
from ...text.deletion.roles import OTHER, ROLES
from ..archives import members
from ..records import split_named_by
from .records import Document

_LABELS = (
    "Main Main_Consequence Cause_Specific Cause_General Distant_Historical Distant_Anecdotal "
    "Distant_Evaluation Distant_Expectations_Consequences NA"
).split()
_ROLE_OF = dict(zip(_LABELS, ROLES, strict=True))
_ARCHIVES = ("train", "validation", "test")  # .zip
_LINE = re.compile(r"(H|S\d+)\s+(\S.*)")
_SPLIT_FOLDER = re.compile(r"train|valid|test|dev", re.IGNORECASE)


def read_newsdiscourse(paths: Sequence[Path]) -> Iterator[Document]:
    """Leaves out the validation articles that repeat a training article."""
    found = members(paths, "*.txt", "*.ann", *_ARCHIVES)
    files = {member.name: list(member.lines()) for member in found}
    documents = [_document(name, files) for name in files if name.endswith(".txt")]
    trained_on = {tuple(each.sentences) for each in documents if each.split == "train"}
    for document in documents:
        if document.split != "valid" or tuple(document.sentences) not in trained_on:
            yield document


def _document(name: str, files: dict[str, list[str]]) -> Document:
    labels = name.removesuffix(".txt") + ".ann"
    if labels not in files:
        raise InputError(f"{name} has no .ann file beside it")
    found = filter(None, (_LINE.match(line.strip()) for line in files[name]))
    texts = {match[1]: " ".join(match[2].split()) for match in found}
    headline = texts.pop("H", "")
    if not texts:
        raise InputError(f"{name}: expected lines that start with S1, S2, ...")
    roles = _roles(files[labels], labels)
    folders = list(filter(_SPLIT_FOLDER.match, PurePath(name).parent.parts[-2:]))
    return Document(
        PurePath(name).stem,
        [list(texts.values())],
        headline,
        roles=[roles.get(key, OTHER) for key in texts],
        split=split_named_by(folders[-1]) if folders else "train",
    )


def _roles(lines: list[str], filename: str) -> dict[str, str]:
    roles = {}
    for number, line in enumerate(lines, 1):
        if not line.startswith("T"):
            continue
        _, label, *rest = (*line.split(), "")
        if label in _ROLE_OF and len(rest) > 3:
            roles[rest[2]] = _ROLE_OF[label]
        elif label != "Speech":  # a second tag, beside the role
            raise InputError(f"{filename}, line {number}: expected `T1 Label start end S2`")
    if not any(line.strip() for line in lines):
        raise InputError(f"{filename} is empty")
    return roles
