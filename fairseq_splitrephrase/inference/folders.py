"""Model folders: options as JSON, weights as safetensors, and the tokenizer. Nothing is pickled."""

import shutil
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from ..errors import InputError
from ..models.copy_model import FACT_HEAD_PREFIX, CopyModel
from ..text.files import read_manifest, staged_folder, write_manifest
from ..text.subwords import DICTIONARY_FILE, SUBWORD_FILES, Subwords, load_subwords
from .checkpoints import Checkpoint, build_model, model_class

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "shipped"
SHIPPED_MODELS = ("general", "websplit")  # the default first
SHIPPED_PARSER = SHIPPED / "parser.safetensors"
_CONFIG = "config.json"
_WEIGHTS = "model.safetensors"
_EMBEDDINGS, _TIED_EMBEDDINGS = "encoder.embed_tokens.", "decoder.embed_tokens."


@dataclass(frozen=True)
class ModelFolder:
    model: CopyModel
    subwords: Subwords
    rephrases: bool = False  # it rewords its input, where others only cut it


def write_folder(
    checkpoint: Checkpoint, out: Path, *, half: bool = False, rephrases: bool = False
) -> None:
    model, args = checkpoint.model, vars(checkpoint.args)
    settings = {name: args[name] for name in model.SETTINGS if name in args}
    if "base_model" in settings and Path(settings["base_model"]).is_dir():
        settings["base_model"] = str(Path(settings["base_model"]).resolve())
    weights = {
        name: (tensor.half() if half and tensor.is_floating_point() else tensor).clone()
        for name, tensor in model.state_dict().items()
        if not name.startswith((FACT_HEAD_PREFIX, _TIED_EMBEDDINGS))
    }
    config = {"arch": args["arch"], "settings": settings, "rephrases": rephrases}
    if (out / _CONFIG).exists():
        read_manifest(out / _CONFIG, FORMAT_VERSION)  # never overwrite another program's model
    subwords = load_subwords(checkpoint.data)
    with staged_folder(out, _CONFIG, SUBWORD_FILES) as folder:
        (folder / _WEIGHTS).write_bytes(save(weights))
        subwords.copy_to(folder)
        shutil.copyfile(checkpoint.data / DICTIONARY_FILE, folder / DICTIONARY_FILE)
        write_manifest(folder / _CONFIG, FORMAT_VERSION, config)


def find_folder(model: str | Path | None) -> Path:
    """A shipped model by its name, unless a model folder of that name is at hand."""
    if model is None:
        return SHIPPED / SHIPPED_MODELS[0]
    is_shipped = model in SHIPPED_MODELS and not (Path(model) / _CONFIG).is_file()
    return SHIPPED / model if is_shipped else Path(model)


def read_folder(folder: Path) -> ModelFolder:
    if not (folder / _CONFIG).is_file():
        raise InputError(
            f"{folder} is not a model folder (`split-rephrase export` writes one), "
            f"and not the name of a shipped model ({', '.join(SHIPPED_MODELS)})"
        )
    config = read_manifest(folder / _CONFIG, FORMAT_VERSION)
    try:
        known = model_class(config["arch"]).SETTINGS
        settings = {name: value for name, value in config["settings"].items() if name in known}
        model = build_model(Namespace(arch=config["arch"], **settings), folder)
        weights = {
            name: tensor.float() if tensor.is_floating_point() else tensor
            for name, tensor in load_file(folder / _WEIGHTS).items()
        }
        for name in [name for name in weights if name.startswith(_EMBEDDINGS)]:
            weights[name.replace(_EMBEDDINGS, _TIED_EMBEDDINGS)] = weights[name]
        model.upgrade_state_dict(weights)
        # fairseq's own would copy, and hold every weight twice.
        torch.nn.Module.load_state_dict(model, weights, assign=True)
        return ModelFolder(model.eval(), load_subwords(folder), bool(config.get("rephrases")))
    except (
        SafetensorError,
        RuntimeError,
        KeyError,
        TypeError,
        AttributeError,
        ValueError,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot load the model folder {folder}: {cause}") from error
