"""Every workaround for fairseq itself, each with its reason. Nothing else patches fairseq."""

import argparse
import functools
import inspect
import logging
import pickle
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
import torch

from .errors import MISTAKES, InputError, plain_message

# Importing fairseq calls logging.basicConfig, which would turn on every library's INFO lines in
# the program that uses ours. It does nothing while the root logger has a handler.
_placeholder = logging.NullHandler()
logging.root.addHandler(_placeholder)
try:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # of torch.jit, which users cannot mend
        from fairseq import checkpoint_utils
        from fairseq.data import LanguagePairDataset, data_utils, indexed_dataset
        from fairseq.file_io import PathManager
        from fairseq.trainer import Trainer

        from .models.checkpoint_file import unreadable
finally:
    logging.root.removeHandler(_placeholder)


@functools.cache
def install() -> None:
    _allow_checkpoint_types()
    _wrap(data_utils, "batch_by_size", _keep_last_batch)
    _wrap(PathManager, "copy", _copy_atomically)
    _wrap(checkpoint_utils, "_torch_persistent_save", _save_or_say_why)
    _wrap(checkpoint_utils, "load_checkpoint_to_cpu", _refuse_damaged_checkpoint)
    _wrap(Trainer, "load_checkpoint", _load_on_every_rank)
    _wrap(indexed_dataset, "make_dataset", _refuse_empty_file)
    _wrap(LanguagePairDataset, "__init__", _refuse_unequal_sides)
    _wrap(sys, "excepthook", _print_mistakes_plainly)


def _wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """Replaces a function by `wrapper`, which gets the original as its first argument."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return wrapper(original, *args, **kwargs)

    is_static = isinstance(inspect.getattr_static(owner, name), staticmethod)
    setattr(owner, name, staticmethod(wrapped) if is_static else wrapped)


def _allow_checkpoint_types() -> None:
    """torch loads only listed types. These are plain data: options, and the meters' arrays."""
    rebuilders = [np.zeros(1).__reduce__()[0], np.float64().__reduce__()[0]]
    dtypes = [type(np.dtype(name)) for name in ("int32", "int64", "float32", "float64")]
    allowed: list[Any] = [argparse.Namespace, np.ndarray, np.dtype, *rebuilders, *dtypes]
    torch.serialization.add_safe_globals(allowed)


def _keep_last_batch(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """fairseq drops the last batch, in silence, unless its size is a multiple of 8."""
    call = inspect.signature(original).bind(*args, **kwargs)
    call.arguments["required_batch_size_multiple"] = 1
    return original(*call.args, **call.kwargs)


def _copy_atomically(
    original: Callable[..., Any], src_path: str, dst_path: str, overwrite: bool = False
) -> Any:
    """checkpoint_last.pt is a copy, and a kill during the copy would leave it cut short."""
    if not overwrite or not PathManager.supports_rename(dst_path):
        return original(src_path, dst_path, overwrite)
    copied = original(src_path, f"{dst_path}.tmp", overwrite)
    Path(f"{dst_path}.tmp").replace(dst_path)
    return copied


def _save_or_say_why(original: Callable[..., Any], state: Any, file: Any) -> None:
    """On a full disk, fairseq tries twice more into the same open file, and logs a traceback."""
    try:
        torch.save(state, file)
    except (OSError, RuntimeError) as error:
        cause = plain_message(error.__context__ or error)  # torch's own message hides it
        raise InputError(f"cannot write {getattr(file, 'name', file)}: {cause}") from None


def _refuse_damaged_checkpoint(
    original: Callable[..., Any], path: str, *args: Any, **kwargs: Any
) -> Any:
    """torch's messages name no file, and one advises letting the file run code."""
    try:
        return original(path, *args, **kwargs)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError) as error:
        if getattr(error, "filename", None):
            raise
        raise unreadable(path) from error


def _load_on_every_rank(
    original: Callable[..., Any], trainer: Trainer, *args: Any, **kwargs: Any
) -> Any:
    """Rank 0 would send the others a pickle that `weights_only` refuses."""
    trainer.cfg.checkpoint.load_checkpoint_on_all_dp_ranks = True
    return original(trainer, *args, **kwargs)


def _refuse_empty_file(original: Callable[..., Any], path: str, *args: Any, **kwargs: Any) -> Any:
    """fairseq's message is "cannot mmap an empty file", with no name."""
    data = Path(indexed_dataset.data_file_path(path))
    if data.is_file() and not data.stat().st_size:
        raise InputError(f"{data} is empty: the file given to fairseq-preprocess had no lines")
    return original(path, *args, **kwargs)


def _refuse_unequal_sides(original: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
    """fairseq-preprocess accepts unequal files, and an assertion fails here."""
    arguments = inspect.signature(original).bind(*args, **kwargs).arguments
    source, target = arguments["src"], arguments.get("tgt")
    if target is not None and len(source) != len(target):
        raise InputError(
            f"unequal line counts: the split being loaded has {len(source)} source lines and "
            f"{len(target)} target lines; mend the files and run fairseq-preprocess again"
        )
    original(*args, **kwargs)


def _print_mistakes_plainly(
    original: Callable[..., Any],
    kind: type[BaseException],
    error: BaseException,
    traceback: TracebackType | None,
) -> None:
    """fairseq's commands catch nothing, and its trainer buries our message under one of its own."""
    buried = kind is Exception and "architectures match" in str(error)
    cause = (error.__context__ or error) if buried else error
    if not Path(sys.argv[0]).name.startswith("fairseq-"):
        original(kind, error, traceback)
    elif isinstance(cause, (KeyboardInterrupt, BrokenPipeError)):
        return
    elif isinstance(cause, UnicodeDecodeError):
        print("error: an input file is not UTF-8 text", file=sys.stderr)
    elif isinstance(cause, MISTAKES) or type(cause) is Exception:  # fairseq's own refusals are bare
        print(f"error: {plain_message(cause)}", file=sys.stderr)
    else:
        original(kind, error, traceback)
