"""Writing files so that a failure leaves nothing half-written under its final name."""

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError

_scratch_folders: set[Path] = set()


def check_writable(out: Path) -> None:
    if not out.parent.is_dir():
        raise InputError(f"cannot write {out}: there is no folder {out.parent}")
    if out.exists() and not out.is_file():
        raise InputError(f"cannot write {out}: it is not a plain file")


@contextmanager
def staged_file(out: Path) -> Iterator[Path]:
    """A scratch file that becomes `out` only if the block succeeds."""
    check_writable(out)
    target = out.resolve()  # writes through a link
    with _scratch(target.parent, out) as scratch:
        yield scratch / out.name
        (scratch / out.name).replace(target)


@contextmanager
def staged_folder(out: Path, manifest: str, replaces: tuple[str, ...]) -> Iterator[Path]:
    """A scratch folder whose files move into `out` only if the block succeeds.

    Files of an earlier run (the `replaces` patterns) go, and all others stay. The manifest leaves
    first and arrives last, so a folder that has one is whole.
    """
    is_new = not out.exists()
    out.mkdir(parents=True, exist_ok=True)
    try:
        with _scratch(out, out) as scratch:
            yield scratch
            for pattern in (manifest, *replaces):
                for stale in out.glob(pattern):
                    stale.unlink()
            for path in sorted(scratch.iterdir(), key=lambda path: path.name == manifest):
                path.replace(out / path.name)
    finally:
        if is_new and not any(out.iterdir()):
            out.rmdir()


def remove_scratch() -> None:
    """For a process that is about to end in the middle of a block."""
    for folder in _scratch_folders:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _scratch(parent: Path, out: Path) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix=".partial-", dir=parent))
    _scratch_folders.add(folder)
    try:
        yield folder
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.filename = str(out)  # a failed write names no file
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _scratch_folders.remove(folder)
