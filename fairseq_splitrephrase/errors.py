class InputError(ValueError):
    """A mistake that the user can mend. Commands print its message in place of a traceback."""
