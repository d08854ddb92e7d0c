"""`split-rephrase` as a process: how it ends on a signal, and on output that cannot be written."""

import os
import signal
import sys
from types import FrameType

from .text.staging import remove_scratch


def run() -> int:
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    if sys.stdout is None:
        sys.exit("split-rephrase: error: standard output is closed")
    nowhere = open(os.devnull, "w")  # noqa: PTH123, SIM115 (open until the process ends)
    sys.stderr = sys.stderr or nowhere

    from .cli.main import main  # slow enough to be interrupted

    status = main()
    if status:
        # What could not be written is still buffered, and Python would try it again at exit.
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    return status


def _stop(number: int, frame: FrameType | None) -> None:
    """Raises nothing: a KeyboardInterrupt while torch loads aborts with a C++ stack trace."""
    remove_scratch()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


if __name__ == "__main__":
    sys.exit(run())
