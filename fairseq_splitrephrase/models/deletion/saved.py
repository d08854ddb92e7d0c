"""The two models from their checkpoints, or from plain settings, outside fairseq's trainer."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from ...errors import InputError
from ..checkpoint_file import Saved, read_checkpoint
from .deleter import Deleter, DeleterConfig
from .profiler import Profiler, ProfilerConfig

DELETER, PROFILER = "sentence_deleter", "discourse_profiler"
_ARCHITECTURES: dict[type, tuple[str, type]] = {
    Deleter: (DELETER, DeleterConfig),
    Profiler: (PROFILER, ProfilerConfig),
}
Model = TypeVar("Model", Deleter, Profiler)


def settings_of(model: Deleter | Profiler) -> dict[str, Any]:
    return _known(type(model), vars(model.cfg))


def built(kind: type[Model], settings: Mapping[str, Any], weights: Mapping[str, Any]) -> Model:
    model = kind(_ARCHITECTURES[kind][1](**_known(kind, settings)))
    model.load_state_dict(dict(weights))
    return model.eval()


def model_in(kind: type[Model], saved: Saved) -> Model:
    if saved.architecture != (name := _ARCHITECTURES[kind][0]):
        raise InputError(f"{saved.path} holds a {saved.architecture}, and not a {name}")
    return built(kind, saved.settings, saved.weights)


def load_model(kind: type[Model], path: Path) -> Model:
    return model_in(kind, read_checkpoint(path))


def _known(kind: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    names = {each.name for each in fields(_ARCHITECTURES[kind][1])} - {"_name"}
    return {name: value for name, value in settings.items() if name in names}
