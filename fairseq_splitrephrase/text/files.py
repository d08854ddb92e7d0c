"""Reading text files."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from ..errors import InputError

MAX_LINE_CHARACTERS = 16_000_000
NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # surrogates stand in for bytes outside UTF-8


def decode_lines(
    stream: IO[bytes], name: str, *, keep_ends: bool = False, longest: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a UTF-8 stream, whatever their endings, without a byte order mark."""
    text = io.TextIOWrapper(stream, "utf-8-sig", errors="surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
        if found := NOT_TEXT.search(line):
            cause = " (it has a NUL)" * (found[0] == "\0")
            raise InputError(f"{name}, line {number}: not UTF-8 text{cause}; save it as UTF-8")
        if len(line) > longest:
            raise InputError(f"{name}, line {number}: over {longest:,} characters in one line")
        yield line if keep_ends else line.rstrip("\r\n")


def composed(text: str) -> str:
    """With each accented letter as one character, which is not how macOS may store it."""
    return unicodedata.normalize("NFC", text)


def tidied(text: str) -> str:
    """Composed, with single spaces between its words: as a model reads a sentence."""
    return composed(" ".join(text.split()))


def name_of(path: Path | str) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_lines(
    path: Path | str, *, keep_ends: bool = False, longest: int = MAX_LINE_CHARACTERS
) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`."""
    is_piped = str(path) == "-"
    with open(0 if is_piped else path, "rb", closefd=not is_piped) as stream:
        yield from decode_lines(stream, name_of(path), keep_ends=keep_ends, longest=longest)


def read_text(path: Path, max_characters: int) -> str:
    """As `read_lines`, whole."""
    text = io.StringIO(newline="")
    for line in read_lines(path, keep_ends=True):
        text.write(line)
        if text.tell() > max_characters:
            raise InputError(
                f"{name_of(path)} has over {max_characters:,} characters; give it in parts"
            )
    return text.getvalue()


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: not JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{name}, line {first_line}: JSON that is nested too deeply, or has too long a number"
        ) from None


def parse_json_lines(lines: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    """The value of each line that is not blank, with the line's number."""
    return ((n, parse_json(line, name, n)) for n, line in enumerate(lines, 1) if line.strip())


def read_json_object(path: Path) -> dict[str, Any]:
    """Empty if the file holds another kind of value."""
    value = parse_json("\n".join(read_lines(path)), str(path))
    return value if isinstance(value, dict) else {}


def read_manifest(path: Path, newest_version: int) -> dict[str, Any]:
    """The JSON object that describes one of our folders, unless a later release wrote it."""
    manifest = read_json_object(path)
    version = manifest.get("format_version")
    if not isinstance(version, int):
        raise InputError(f"{path} was not written by split-rephrase: it has no format_version")
    if version > newest_version:
        raise InputError(
            f"{path} has format version {version}, and this release reads up to "
            f"{newest_version}; upgrade fairseq-splitrephrase"
        )
    return manifest


def write_manifest(path: Path, version: int, fields: dict[str, Any]) -> None:
    path.write_text(json.dumps({"format_version": version, **fields}, indent=2) + "\n", "utf-8")
