class InputError(ValueError):
    """A mistake that the user can mend. Commands print its message in place of a traceback."""


MISTAKES = (InputError, OSError, MemoryError)  # no fault of the code, so they get no traceback


def plain_message(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error).partition("\n")[0]
