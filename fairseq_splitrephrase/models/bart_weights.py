"""A BART checkpoint in Hugging Face's format, as options and tensors of a fairseq Transformer."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ..errors import InputError
from ..text.hub import pretrained_config, pretrained_file

_WEIGHTS = "model.safetensors"


class SkipInitialisation(TorchFunctionMode):
    """Leaves new weights unwritten. Drawing 140M numbers costs seconds and half a gigabyte."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: Any = None
    ) -> Any:
        if func.__name__ in ("normal_", "uniform_", "kaiming_uniform_"):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **(kwargs or {}))


def bart_options(model: str) -> dict[str, Any]:
    config = pretrained_config(model, "bart")
    options = {
        "activation_fn": config["activation_function"],
        "no_scale_embedding": not config["scale_embedding"],
        "max_source_positions": config["max_position_embeddings"],
        "max_target_positions": config["max_position_embeddings"],
    }
    for side in ("encoder", "decoder"):
        options[f"{side}_embed_dim"] = config["d_model"]
        options[f"{side}_ffn_embed_dim"] = config[f"{side}_ffn_dim"]
        options[f"{side}_attention_heads"] = config[f"{side}_attention_heads"]
        options[f"{side}_layers"] = config[f"{side}_layers"]
    return options


def bart_digest(model: str) -> bytes:
    digest = hashlib.sha256()
    with pretrained_file(model, _WEIGHTS).open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.digest()


def evenly_spaced(wanted: int, available: int) -> list[int]:
    """The layers that a shallower stack keeps, the first and last among them."""
    return [round(layer * (available - 1) / max(wanted - 1, 1)) for layer in range(wanted)]


def load_bart(model: str, encoder: nn.Module, decoder: nn.Module) -> None:
    """Points the parameters at the file's tensors, which stay on disk until they are used."""
    path = pretrained_file(model, _WEIGHTS)
    try:
        tensors = {name.removeprefix("model."): t for name, t in load_file(path).items()}
    except SafetensorError as error:
        raise InputError(f"{path} is damaged ({error}); delete it and download it again") from None
    for side, stack in (("encoder", encoder), ("decoder", decoder)):
        tensors.setdefault(f"{side}.embed_tokens.weight", tensors["shared.weight"])
        available = len({name.split(".")[2] for name in tensors if f"{side}.layers." in name})
        wanted = len(list(stack.get_submodule("layers").children()))
        if wanted > available:
            raise InputError(f"{model} has only {available} {side} layers")
        for name, parameter in stack.named_parameters():
            parts = name.split(".")
            if parts[0] == "layers":
                parts[1] = str(evenly_spaced(wanted, available)[int(parts[1])])
            _assign(parameter, tensors[".".join([side, *parts])], f"{model}'s {side}.{name}")


def _assign(parameter: nn.Parameter, tensor: Tensor, name: str) -> None:
    if parameter.shape != tensor.shape:
        raise InputError(f"{name} has shape {list(tensor.shape)}, not {list(parameter.shape)}")
    parameter.data = tensor.float()
