"""Text files in, whole files out."""

import io
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import InputError

MAX_LINE_CHARACTERS = 16_000_000
NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # surrogates stand in for bytes outside UTF-8


def decode_lines(stream: IO[bytes], name: str, *, keep_ends: bool = False) -> Iterator[str]:
    """The lines of a UTF-8 stream, whatever their endings, without a byte order mark."""
    text = io.TextIOWrapper(stream, "utf-8-sig", errors="surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if NOT_TEXT.search(line):
            raise InputError(f"{name}, line {number}: not UTF-8 text; save the file as UTF-8")
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name}, line {number}: over {MAX_LINE_CHARACTERS:,} characters")
        yield line if keep_ends else line.rstrip("\r\n")


def read_lines(path: Path | str, *, keep_ends: bool = False) -> Iterator[str]:
    """The lines of a file, or of standard input for `-`."""
    if str(path) == "-":
        yield from decode_lines(sys.stdin.buffer, "standard input", keep_ends=keep_ends)
        return
    with Path(path).open("rb") as stream:
        yield from decode_lines(stream, str(path), keep_ends=keep_ends)


def read_text(path: Path, max_characters: int) -> str:
    """As `read_lines`, whole."""
    text = io.StringIO(newline="")
    for line in read_lines(path, keep_ends=True):
        text.write(line)
        if text.tell() > max_characters:
            name = "standard input" if str(path) == "-" else path
            raise InputError(f"{name} has over {max_characters:,} characters; give it in parts")
    return text.getvalue()


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{name}, line {line}: not JSON ({error.msg})") from None


def read_manifest(path: Path, newest_version: int) -> dict[str, Any]:
    """The JSON object that describes one of our folders, unless a later release wrote it."""
    manifest = parse_json("\n".join(read_lines(path)), str(path))
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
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


def check_writable(out: Path) -> None:
    if not out.parent.is_dir():
        raise InputError(f"cannot write {out}: there is no folder {out.parent}")
    if out.exists() and not out.is_file():
        raise InputError(f"cannot write {out}: it is not a plain file")


@contextmanager
def staged_file(out: Path) -> Iterator[Path]:
    """A scratch file that becomes `out` only if the block succeeds."""
    check_writable(out)
    out = out.resolve()  # writes through a link
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out.parent) as scratch:
        yield Path(scratch) / out.name
        (Path(scratch) / out.name).replace(out)


@contextmanager
def staged_folder(out: Path, manifest: str, replaces: tuple[str, ...]) -> Iterator[Path]:
    """A scratch folder whose files move into `out` only if the block succeeds.

    Files of an earlier run (the `replaces` patterns) go, and all others stay. The manifest leaves
    first and arrives last, so a folder that has one is whole.
    """
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as scratch:
        yield Path(scratch)
        for pattern in (manifest, *replaces):
            for stale in out.glob(pattern):
                stale.unlink()
        for path in sorted(Path(scratch).iterdir(), key=lambda path: path.name == manifest):
            path.replace(out / path.name)
