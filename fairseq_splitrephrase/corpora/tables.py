"""Rows of cells, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Iterator, Sequence

from ..errors import InputError
from .archives import Member

_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def cells_of(line: str) -> list[str]:
    """The cells between tabs. The csv module would eat the quotes of `"Stop," she said.`"""
    cells = [cell.strip() for cell in line.rstrip().split("\t")] if line.strip() else []
    all_quoted = all(_QUOTED.fullmatch(cell) for cell in cells)
    cells = [
        cell[1:-1].replace('""', '"')
        if _QUOTED.fullmatch(cell) and (all_quoted or '""' in cell or "," in cell)
        else cell
        for cell in cells
    ]
    return cells if any(cells) else []


def csv_rows(member: Member, columns: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row under the header that names `columns`, and where it stands, for messages."""
    reader = csv.reader(line + "\n" for line in member.lines())
    rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
    try:
        headers = ([cell.lower() for cell in row] for row in rows)
        header = next((row for row in headers if set(columns) <= set(row)), None)
        if header is None:
            raise InputError(f"{member.name}: no header with {','.join(columns)}, between commas")
        for row in rows:
            where = f"{member.name}, line {reader.line_num}"
            if len(row) < len(header) or any(row[len(header) :]):
                raise InputError(f"{where}: {len(row)} cells, but the header has {len(header)}")
            yield where, dict(zip(header, row, strict=False))
    except csv.Error as error:
        raise InputError(f"{member.name}, line {reader.line_num}: {error}") from None
