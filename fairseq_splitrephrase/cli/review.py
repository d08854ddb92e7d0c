"""The page of `simplify --html`: the original and the result, paragraph beside paragraph."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import jinja2

from ..inference.records import DeletionRecord
from ..metrics.readability import reading_grade
from ..text.deletion.roles import ROLES
from ..text.words import word_count

_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass
class Row:
    """Either a paragraph's sentences, or a heading, code or other text that was left alone."""

    text: str  # before the sentences, such as a bullet
    records: list[DeletionRecord] = field(default_factory=list)


@dataclass(frozen=True)
class Review:
    name: str
    source: str
    records: list[DeletionRecord]

    def rows(self) -> Iterator[Row]:
        row, end = Row(""), 0
        for record in self.records:
            *lines, start_of_line = _LINE_END.split(self.source[end : record.start])
            if lines or not row.records:
                yield row
                yield Row("\n".join(lines).strip("\n"))
                row = Row(start_of_line)
            row.records.append(record)
            end = record.end
        yield row
        yield Row(self.source[end:].strip("\r\n"))

    def sides(self) -> list[dict[str, object]]:
        before = [record.source for record in self.records]
        after = [sentence for record in self.records for sentence in record.sentences]
        return [
            {
                "title": title,
                "sentences": len(sentences),
                "words": sum(map(word_count, sentences)),
                "grade": reading_grade(sentences),
            }
            for title, sentences in (("Original", before), ("Simplified", after))
        ]


def review_page(reviews: list[Review]) -> str:
    loader = jinja2.PackageLoader(__package__, ".")
    pages = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return pages.get_template("review.html").render(reviews=reviews, roles=ROLES)
