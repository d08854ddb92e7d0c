"""Files of a pretrained model, named as on Hugging Face or by a folder."""

from pathlib import Path
from typing import Any

from ..errors import InputError, plain_message
from .files import read_json_object

BART_BASE = "facebook/bart-base"


class _Config(dict[str, Any]):
    def __missing__(self, key: str) -> Any:
        raise InputError(f"the pretrained model's config.json has no {key}")


def pretrained_config(model: str, model_type: str) -> dict[str, Any]:
    config = _Config(read_json_object(pretrained_file(model, "config.json")))
    if config.get("model_type") != model_type:
        raise InputError(f"{model} is not a model of {model_type.upper()}'s type")
    return config


def pretrained_file(model: str, filename: str) -> Path:
    if Path(model).is_dir():
        if not (Path(model) / filename).is_file():
            raise InputError(f"the model folder {model} has no {filename}")
        return Path(model) / filename

    import huggingface_hub as hub  # slow to import

    try:
        # The cache comes first, so that a start never waits for the network.
        if isinstance(cached := hub.try_to_load_from_cache(model, filename), str):
            return Path(cached)
        # With no network this fails at once. A download would try again, aloud, for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(model, filename))
    except Exception as error:  # the library's errors share no narrower base class
        raise InputError(
            f"{model} is no folder, is not cached and could not be downloaded "
            f"({type(error).__name__}). On a machine with a network, run `hf download {model} "
            "config.json model.safetensors tokenizer.json`, then copy ~/.cache/huggingface here."
        ) from error
    try:
        return Path(hub.hf_hub_download(model, filename))
    except Exception as error:
        raise InputError(
            f"cannot download {filename} of {model}: {plain_message(error)}"
        ) from error
