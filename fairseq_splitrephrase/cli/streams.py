"""The input and output of the commands that rewrite text."""

import io
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any


def readable_files(files: list[Path]) -> list[Path]:
    """The files, or else standard input. A missing one fails now, and not after a model loads."""
    for path in files:
        if str(path) != "-" and not path.is_fifo():
            path.open("rb").close()
    return files or [Path("-")]


def json_line(record: Any, path: Path, files: list[Path]) -> str:
    named = {"file": str(path)} if len(files) > 1 else {}
    return json.dumps(named | asdict(record)) + "\n"


class TextOutput:
    """Standard output as UTF-8, with the input's own line ends."""

    def __init__(self) -> None:
        self._line_is_open = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="", line_buffering=True)

    def start_file(self) -> None:
        self.write("\n" * self._line_is_open)  # the last file's last line may lack its end

    def write(self, text: str) -> None:
        if text:
            sys.stdout.write(text)
            self._line_is_open = text[-1] not in "\r\n"
