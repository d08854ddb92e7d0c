"""Split long sentences into short ones that say the same."""

import sys
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .inference.deletion.simplifier import Simplifier
    from .inference.splitter import Splitter

__all__ = ["InputError", "Simplifier", "Splitter"]

# fairseq takes seconds to import, so register with it only when it is the importer (--user-dir).
if "fairseq" in sys.modules:
    from . import plugin  # noqa: F401


def __getattr__(name: str) -> Any:
    if name == "Splitter":
        from .inference.splitter import Splitter

        return Splitter
    if name == "Simplifier":
        from .inference.deletion.simplifier import Simplifier

        return Simplifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
