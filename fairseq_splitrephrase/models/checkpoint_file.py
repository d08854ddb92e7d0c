"""What a fairseq checkpoint holds, read without running any code from it."""

import pickle
from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

import torch
from fairseq import utils

from ..errors import InputError


class Saved(NamedTuple):
    path: Path
    architecture: str
    settings: dict[str, Any]
    weights: dict[str, torch.Tensor]
    data: Path  # the first folder that training read


def unreadable(path: Path | str) -> InputError:
    return InputError(f"{path} is cut short, or is not a fairseq checkpoint of plain data")


def read_checkpoint(path: Path) -> Saved:
    with path.open("rb") as file:
        try:
            saved = torch.load(file, map_location="cpu", weights_only=True)
            model = saved["cfg"]["model"]
            settings = vars(model) if isinstance(model, Namespace) else dict(model)
            data = Path(utils.split_paths(saved["cfg"]["task"]["data"])[0])
            name = settings.get("arch") or settings["_name"]
            return Saved(path, name, settings, saved["model"], data)
        except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError, TypeError):
            raise unreadable(path) from None
