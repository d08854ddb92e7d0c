"""A fairseq checkpoint of one of our architectures, read outside fairseq's commands."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import torch
from fairseq.data import Dictionary
from fairseq.models import ARCH_MODEL_REGISTRY

from ..errors import InputError, plain_message
from ..models.checkpoint_file import Saved, read_checkpoint
from ..models.copy_model import FACT_HEAD_PREFIX, CopyModel
from ..models.deletion.saved import DELETER
from ..text.subwords import DICTIONARY_FILE


@dataclass(frozen=True)
class Checkpoint:
    model: CopyModel
    args: Namespace
    data: Path  # the prepared folder that it was trained on


def model_class(arch: object) -> type[CopyModel]:
    if arch == DELETER:
        raise InputError("this model deletes sentences and splits none; it is for `simplify`")
    found = ARCH_MODEL_REGISTRY.get(str(arch))
    if found is None or not issubclass(found, CopyModel):
        raise InputError(f"the architecture is {arch}, and only the copy_* ones are supported")
    return found


def build_model(args: Namespace, folder: Path) -> CopyModel:
    """An untrained model over the dictionary in `folder`."""
    with (path := folder / DICTIONARY_FILE).open(encoding="utf-8") as lines:
        try:
            dictionary = Dictionary.load(lines)
        except (ValueError, RuntimeError):
            raise InputError(f"{path} is damaged: each line needs a symbol and a count") from None
    task = SimpleNamespace(source_dictionary=dictionary, target_dictionary=dictionary)
    return model_class(args.arch).build_model(args, task)


def load_checkpoint(path: Path, data: Path | None = None) -> Checkpoint:
    return splitter_in(read_checkpoint(path), data)


def splitter_in(saved: Saved, data: Path | None = None) -> Checkpoint:
    """The model has a fact head only if the checkpoint has a trained one."""
    model_class(saved.architecture)
    args, weights, data = Namespace(**saved.settings), saved.weights, data or saved.data
    if not (data / DICTIONARY_FILE).is_file():
        raise InputError(
            f"{data} has no {DICTIONARY_FILE}; pass the folder that `prepare` wrote as --data"
        )
    model = build_model(args, data)
    if any(name.startswith(FACT_HEAD_PREFIX) for name in weights):
        model.add_fact_head()
    model.load_state_dict(weights)
    return Checkpoint(model.eval(), args, data)


def usable_device(name: str) -> torch.device:
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"cannot use the device {name!r}: {plain_message(error)}") from None
