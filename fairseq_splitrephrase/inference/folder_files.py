"""What every model folder has: options as JSON, and weights as safetensors. Nothing is pickled."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save
from torch import Tensor

from ..errors import MISTAKES, InputError, plain_message
from ..text.files import read_manifest, write_manifest
from ..text.staging import staged_folder

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "shipped"
WEIGHTS = "model.safetensors"
_CONFIG = "config.json"


def named_folder(model: str | Path | None, shipped: Mapping[str, Path]) -> Path:
    """A shipped model by its name, unless a folder of that name is at hand; None is the first."""
    if model is None:
        return next(iter(shipped.values()))
    if (Path(model) / _CONFIG).is_file():
        return Path(model)
    if str(model) not in shipped:
        raise InputError(
            f"{model} is not a model folder (`split-rephrase export` writes one), "
            f"and not the name of a shipped model ({', '.join(shipped)})"
        )
    return shipped[str(model)]


@contextmanager
def writing(out: Path, config: dict[str, Any], replaces: tuple[str, ...]) -> Iterator[Path]:
    """Yields a scratch folder for the model's other files."""
    if (out / _CONFIG).exists():
        read_manifest(out / _CONFIG, FORMAT_VERSION)  # never overwrite another program's model
    with staged_folder(out, _CONFIG, replaces) as folder:
        yield folder
        write_manifest(folder / _CONFIG, FORMAT_VERSION, config)


@contextmanager
def reading(folder: Path) -> Iterator[dict[str, Any]]:
    """Yields the config. Whatever a damaged folder then raises becomes one plain message."""
    config = read_manifest(folder / _CONFIG, FORMAT_VERSION)
    try:
        yield config
    except Exception as error:  # fairseq, torch and safetensors share no narrower class
        if isinstance(error, MISTAKES) and folder.is_relative_to(SHIPPED):
            raise  # the fault lies elsewhere, as with a download
        cause = f"it has no {error}" if isinstance(error, KeyError) else plain_message(error)
        raise InputError(f"cannot load the model folder {folder}: {cause}") from error


def write_weights(weights: Mapping[str, Tensor], path: Path, *, half: bool) -> None:
    stored = {
        name: t.half() if half and t.is_floating_point() else t for name, t in weights.items()
    }
    path.write_bytes(save({name: tensor.clone() for name, tensor in stored.items()}))


def read_weights(path: Path) -> dict[str, Tensor]:
    return {name: t.float() if t.is_floating_point() else t for name, t in load_file(path).items()}


def portable(pretrained: str) -> str:
    """A pretrained model's name, or its folder as seen from anywhere."""
    return str(Path(pretrained).resolve()) if Path(pretrained).is_dir() else pretrained
