"""A deletion model's folder, which also holds the profiler that it was trained with, if any."""

from pathlib import Path
from typing import Any

from ...errors import InputError
from ...models.checkpoint_file import Saved
from ...models.deletion.deleter import Deleter
from ...models.deletion.profiler import Profiler
from ...models.deletion.saved import DELETER, built, load_model, model_in, settings_of
from .. import folder_files as files

SHIPPED_MODELS = {name: files.SHIPPED / "deletion" / name for name in ("general", "news")}
_PROFILER = "profiler.safetensors"


def export_deleter(saved: Saved, out: Path, *, half: bool = False) -> None:
    deleter = model_in(Deleter, saved)
    profiler = load_model(Profiler, Path(deleter.cfg.profiler)) if deleter.cfg.profiler else None
    config = {
        "arch": DELETER,
        "settings": _portable_settings(deleter) | {"profiler": _PROFILER if profiler else ""},
        "profiler_settings": _portable_settings(profiler) if profiler else None,
    }
    with files.writing(out, config, (_PROFILER,)) as folder:
        files.write_weights(deleter.state_dict(), folder / files.WEIGHTS, half=half)
        if profiler:
            files.write_weights(profiler.state_dict(), folder / _PROFILER, half=half)


def _portable_settings(model: Deleter | Profiler) -> dict[str, Any]:
    return settings_of(model) | {"sentence_encoder": files.portable(model.cfg.sentence_encoder)}


def read_deleter(name: str | Path | None) -> tuple[Deleter, Profiler | None]:
    folder = files.named_folder(name, SHIPPED_MODELS)
    with files.reading(folder) as config:
        if config["arch"] != DELETER:
            raise InputError(f"{folder} holds no deletion model; one that splits is --split-model")
        deleter = built(Deleter, config["settings"], files.read_weights(folder / files.WEIGHTS))
        if not deleter.cfg.profiler:
            return deleter, None
        weights = files.read_weights(folder / _PROFILER)
        return deleter, built(Profiler, config["profiler_settings"], weights)
