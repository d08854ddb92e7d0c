"""The two models from their checkpoints, or from plain settings, outside fairseq's trainer."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from ...errors import InputError
from ..checkpoint_file import read_checkpoint
from .deleter import Deleter, DeleterConfig
from .profiler import Profiler, ProfilerConfig

ARCHITECTURES: dict[type, tuple[str, type]] = {
    Deleter: ("sentence_deleter", DeleterConfig),
    Profiler: ("discourse_profiler", ProfilerConfig),
}
Model = TypeVar("Model", Deleter, Profiler)


def settings_of(model: Deleter | Profiler) -> dict[str, Any]:
    return _known(type(model), vars(model.cfg))


def built(kind: type[Model], settings: Mapping[str, Any], weights: Mapping[str, Any]) -> Model:
    model = kind(ARCHITECTURES[kind][1](**_known(kind, settings)))
    model.load_state_dict(dict(weights))
    return model.eval()


def load_model(kind: type[Model], path: Path) -> Model:
    saved, name = read_checkpoint(path), ARCHITECTURES[kind][0]
    if saved.architecture != name:
        raise InputError(f"{path} holds a {saved.architecture}, and not a {name}")
    return built(kind, saved.settings, saved.weights)


def _known(kind: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    names = {each.name for each in fields(ARCHITECTURES[kind][1])} - {"_name"}
    return {name: value for name, value in settings.items() if name in names}
