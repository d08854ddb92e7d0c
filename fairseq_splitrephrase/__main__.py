"""`split-rephrase` as a process: how it stops on a signal, and on output that cannot be written."""

import os
import signal
import sys
from types import FrameType


def run() -> int:
    received: list[int] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        received.append(number)
        sys.stderr = None  # a library that is cut off may report that as an error of its own
        raise KeyboardInterrupt  # which removes scratch files on its way out

    stops = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    for number in stops:
        signal.signal(number, interrupt)
    try:
        from .cli.main import main  # slow enough to be interrupted

        status = main()
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])  # so that a shell's loop ends too
    if status:
        # What could not be written is still buffered, and Python would try it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return status


if __name__ == "__main__":
    sys.exit(run())
