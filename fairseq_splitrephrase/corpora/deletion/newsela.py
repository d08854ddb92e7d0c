"""Newsela (Xu et al. 2015): a table of articles, and a text file for each version of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from ...errors import InputError
from ..archives import members
from ..tables import csv_rows
from .records import Document, DocumentPair, Paragraphs, paragraphs_of

_TABLE = "articles_metadata.csv"
_COLUMNS = ("slug", "language", "title", "grade_level", "version", "filename")
_HIGHEST_GRADE = 5  # the paper's readers are in grades 2 to 5


def read_newsela(paths: Sequence[Path]) -> Iterator[DocumentPair]:
    """Each English original with its simplest version, if that is for elementary school."""
    originals: dict[str, dict[str, str]] = {}
    simples: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    for member in members(paths, _TABLE):
        for where, row in csv_rows(member, _COLUMNS):
            try:
                grade, version = float(row["grade_level"]), float(row["version"])
            except ValueError:
                raise InputError(f"{where}: grade_level and version must be numbers") from None
            if row["language"] == "en" and version == 0:
                originals[row["slug"]] = row
            elif row["language"] == "en" and grade <= _HIGHEST_GRADE:
                simples[row["slug"]].append((grade, -version, row["filename"]))

    texts = {PurePath(m.name).name: list(m.lines()) for m in members(paths, "*.en.*.txt")}

    def paragraphs(filename: str) -> Paragraphs:
        if filename not in texts:
            raise InputError(f"{_TABLE} lists {filename}, which is missing; give the whole folder")
        return paragraphs_of(line for line in texts[filename] if not line.startswith("##"))

    for slug, row in originals.items():
        if slug in simples:
            original = Document(slug, paragraphs(row["filename"]), row["title"])
            yield DocumentPair(original, paragraphs(min(simples[slug])[2]))
