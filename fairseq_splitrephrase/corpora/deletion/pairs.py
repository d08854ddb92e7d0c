"""Users' own documents, each with its simplified version."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath

from ...errors import InputError
from ...text.documents import lines_of, paragraphs_in, prose_spans
from ...text.files import composed, parse_json_lines
from ..archives import Member, members
from ..records import split_named_by
from .records import Document, DocumentPair


def read_document_pairs(paths: Sequence[Path]) -> Iterator[DocumentPair]:
    """JSON Lines; or the originals, then the simple versions, as two files or two folders."""
    if all(".jsonl" in map(str.lower, path.suffixes) for path in paths):
        for member in members(paths, "*.jsonl"):
            yield from _json_pairs(member)
        return
    if len(paths) != 2:
        raise InputError("give .jsonl files, or two folders: the originals and the simple versions")
    originals, simples = map(_texts_by_name, paths)
    if len(originals) == len(simples) == 1:
        simples = dict(zip(originals, simples.values(), strict=True))
    if lone := sorted(originals.keys() ^ simples.keys()):
        lacking = paths[1] if lone[0] in originals else paths[0]
        raise InputError(f"{lacking} has no {lone[0]} to pair with the other folder's")
    for name, lines in originals.items():
        yield _pair(name, lines, simples[name])


def _texts_by_name(path: Path) -> dict[str, list[str]]:
    texts = {}
    for member in members([path], "*.txt", "*.md"):
        name = str(PurePath(member.name).relative_to(path)) if path.is_dir() else None
        name = name or PurePath(member.name).name
        if name in texts:
            raise InputError(f"{path} holds two files named {name}; unpack it first")
        texts[name] = [line + "\n" for line in member.lines()]
    return texts


def _json_pairs(member: Member) -> Iterator[DocumentPair]:
    for number, row in parse_json_lines(member.lines(), member.name):
        where = f"{member.name}, line {number}"
        texts = [row.get(key) if isinstance(row, dict) else None for key in ("original", "simple")]
        if not all(isinstance(text, str) and text.strip() for text in texts):
            raise InputError(f'{where}: expected an object with text in "original" and "simple"')
        original, simple = (lines_of(composed(str(text))) for text in texts)
        name = f"{PurePath(member.name).name}, line {number}"
        yield _pair(name, original, simple, split_named_by(member.name))


def _pair(
    name: str, original: Iterable[str], simple: Iterable[str], split: str = "train"
) -> DocumentPair:
    document = Document(name, paragraphs_in(prose_spans(original)), split=split)
    return DocumentPair(document, paragraphs_in(prose_spans(simple)))
