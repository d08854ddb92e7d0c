"""Corpus files, wherever they lie: plain, gzipped, in a folder, or in a zip or tar archive."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePath
from typing import IO, cast

from ..errors import InputError
from ..text.files import composed, decode_lines


@dataclass(frozen=True)
class Member:
    """An open corpus file. Read it before asking for the next one."""

    name: str
    stream: IO[bytes]

    @property
    def suffix(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    def lines(self) -> Iterator[str]:
        with _unpacking(self.name):
            yield from map(composed, decode_lines(self.stream, self.name))


def members(paths: Iterable[Path], *patterns: str) -> Iterator[Member]:
    """Each file named outright, and the files that match a pattern in each folder or archive."""
    for path in paths:
        found = False
        with _unpacking(str(path)):
            for name, stream in _open(path, patterns):
                found = True
                if name.lower().endswith(".gz"):
                    stream = cast(IO[bytes], gzip.open(stream))  # noqa: SIM115 (closes with stream)
                yield Member(name, stream)
        if not found:
            raise InputError(f"{path} holds no file named {' or '.join(patterns)}")


def _open(path: Path, patterns: tuple[str, ...]) -> Iterator[tuple[str, IO[bytes]]]:
    if path.is_dir():
        for file in sorted(path.rglob("*")):
            if file.is_file() and _matches(file.name, patterns):
                yield from _open(file, patterns)
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if _matches(name, patterns):
                    with archive.open(name) as stream:
                        yield f"{path}/{name}", stream
    elif path.name.lower().endswith((".tar", ".tar.gz", ".tgz")):
        with tarfile.open(path) as tar:
            for entry in tar:
                if entry.isfile() and _matches(entry.name, patterns):
                    yield f"{path}/{entry.name}", cast(IO[bytes], tar.extractfile(entry))
    else:
        with path.open("rb") as stream:
            yield str(path), stream


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    name = PurePath(name).name.removesuffix(".gz").removesuffix(".zip")
    # macOS puts a hidden twin beside every file that it archives.
    return not name.startswith(".") and any(fnmatch(name, pattern) for pattern in patterns)


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{name} is damaged or cut short; download it again") from error
