"""A splitting model's folder, which also holds its tokenizer."""

import shutil
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

import torch

from ..models.copy_model import FACT_HEAD_PREFIX, CopyModel
from ..text.subwords import DICTIONARY_FILE, SUBWORD_FILES, Subwords, load_subwords
from . import folder_files as files
from .checkpoints import Checkpoint, build_model, model_class

SHIPPED_MODELS = {name: files.SHIPPED / name for name in ("general", "websplit")}
SHIPPED_PARSER = files.SHIPPED / "parser.safetensors"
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
    if "base_model" in settings:
        settings["base_model"] = files.portable(settings["base_model"])
    weights = {
        name: tensor
        for name, tensor in model.state_dict().items()
        if not name.startswith((FACT_HEAD_PREFIX, _TIED_EMBEDDINGS))
    }
    config = {"arch": args["arch"], "settings": settings, "rephrases": rephrases}
    subwords = load_subwords(checkpoint.data)
    with files.writing(out, config, SUBWORD_FILES) as folder:
        files.write_weights(weights, folder / files.WEIGHTS, half=half)
        subwords.copy_to(folder)
        shutil.copyfile(checkpoint.data / DICTIONARY_FILE, folder / DICTIONARY_FILE)


def read_folder(name: str | Path | None) -> ModelFolder:
    folder = files.named_folder(name, SHIPPED_MODELS)
    with files.reading(folder) as config:
        known = model_class(config["arch"]).SETTINGS
        subwords = load_subwords(folder)
        settings = {key: value for key, value in config["settings"].items() if key in known}
        model = build_model(Namespace(arch=config["arch"], **settings), folder)
        weights = files.read_weights(folder / files.WEIGHTS)
        for key in [key for key in weights if key.startswith(_EMBEDDINGS)]:
            weights[key.replace(_EMBEDDINGS, _TIED_EMBEDDINGS)] = weights[key]
        model.upgrade_state_dict(weights)
        # fairseq's own would copy, and hold every weight twice.
        torch.nn.Module.load_state_dict(model, weights, assign=True)
        return ModelFolder(model.eval(), subwords, bool(config.get("rephrases")))
