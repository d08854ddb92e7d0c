"""Tab-separated rows, as programs and spreadsheets write them."""

import re

_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def cells_of(line: str) -> list[str]:
    """The cells of a row. The csv module would eat the quotes of `"Stop," she said.`"""
    cells = [cell.strip() for cell in line.rstrip().split("\t")] if line.strip() else []
    all_quoted = all(_QUOTED.fullmatch(cell) for cell in cells)
    cells = [
        cell[1:-1].replace('""', '"')
        if _QUOTED.fullmatch(cell) and (all_quoted or '""' in cell or "," in cell)
        else cell
        for cell in cells
    ]
    return cells if any(cells) else []
