"""Rows of cells, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Iterator, Sequence

from ..errors import InputError
from .archives import Member

_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"')

NumberedLines = Iterator[tuple[int, str]]


def unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def cells_of(line: str) -> list[str]:
    """The cells between tabs. The csv module would eat the quotes of `"Stop," she said.`"""
    cells = [cell.strip() for cell in line.rstrip().split("\t")]
    if '"' in line:
        all_quoted = all(map(_QUOTED.fullmatch, cells))
        cells = [unquoted(c) if all_quoted or '""' in c or "," in c else c for c in cells]
    return cells if any(cells) else []


def header_readings(line: str) -> Iterator[tuple[str, list[str]]]:
    """The line's names under each delimiter that a spreadsheet may have used."""
    for delimiter in "\t" if "\t" in line else ",;":
        yield delimiter, [name.strip(' "').lower() for name in line.split(delimiter)]


def delimited_rows(
    name: str, lines: NumberedLines, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of its last line."""
    number = 0

    def counted() -> Iterator[str]:
        nonlocal number
        for number, line in lines:  # noqa: B007 (read outside)
            yield line + "\n"

    try:
        for row in csv.reader(counted(), delimiter=delimiter, strict=True):
            if "".join(row).strip():
                yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise InputError(f"{name}, line {number}: not CSV ({error})") from None


def csv_rows(member: Member, columns: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header that names `columns`, and where it stands, for messages."""
    lines = enumerate(member.lines(), 1)
    readings = (reading for _, line in lines for reading in header_readings(line))
    delimiter, header = next((r for r in readings if set(columns) <= set(r[1])), ("", []))
    if not header:
        raise InputError(f"{member.name}: no header with {','.join(columns)}")
    for number, row in delimited_rows(member.name, lines, delimiter):
        where = f"{member.name}, line {number}"
        if len(row) < len(header) or any(row[len(header) :]):
            raise InputError(f"{where}: {len(row)} cells, but the header has {len(header)}")
        yield where, dict(zip(header, row, strict=False))
