"""`copy_bart_base`: BART (Lewis et al. 2020) with a copy head, trained whole or by an adapter."""

from argparse import ArgumentParser, Namespace
from typing import Any

import torch
import torch.nn.functional as F
from fairseq.data import Dictionary
from fairseq.models import register_model, register_model_architecture
from torch import Tensor

from ..errors import InputError
from ..text.hub import BART_BASE
from ..text.segments import SEPARATOR
from ..text.subwords import BartBpe
from .adapter import OneRowEmbedding, add_adapters, merge_adapters
from .bart_weights import SkipInitialisation, bart_digest, bart_options, evenly_spaced, load_bart
from .copy_decoder import DecoderState
from .copy_head import CopyHead, Encoded
from .copy_model import digest_tensor, fill_defaults
from .packing import Packing
from .transformer import (
    CopyTransformerDecoder,
    CopyTransformerModel,
    PackedEncoder,
    copy_transformer,
)

_LAYERS = "decoder.layers."
_GATE_BIAS = 3.0  # BART copies well already, so the untrained pointer starts with 5% of the mass


class BartEncoder(PackedEncoder):
    """Adds the <s> that BART expects, so that the data needs none and any task serves."""

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None) -> Encoded:
        return super().forward(F.pad(src_tokens, (1, 0), value=self.dictionary.bos()))

    def max_positions(self) -> int:
        return super().max_positions() - 1


class BartDecoder(CopyTransformerDecoder):
    """Reads BART's `</s> <s>` where fairseq starts with `</s>` alone."""

    added_source_tokens = 1

    def read_tokens(self, state: DecoderState, tokens: Tensor, packing: Packing) -> Tensor:
        if state.cache:
            return super().read_tokens(state, tokens, packing)
        tokens = F.pad(tokens, (1, 0), value=self.dictionary.eos())
        tokens[:, 1] = self.dictionary.bos()
        longer = Packing(tokens != self.padding_idx)
        return super().read_tokens(state, tokens, longer)[longer.places > 0]

    def output_layer(self, features: Tensor) -> Tensor:
        if isinstance(self.embed_tokens, OneRowEmbedding):
            return self.embed_tokens.logits(features)
        return super().output_layer(features)

    def max_positions(self) -> int:
        return super().max_positions() - 1


@register_model("copy_bart")
class CopyBartModel(CopyTransformerModel):
    SETTINGS = (*CopyTransformerModel.SETTINGS, "base_model", "base_sha256", "adapter_rank")

    base_model: str

    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--base-model", metavar="NAME|DIR", help=f"on Hugging Face, or a folder ({BART_BASE})")
        add("--adapter-rank", type=int, help="train an adapter of this rank; 0 trains all weights")
        add("--decoder-layers", type=int, help="keep this many of BART's, evenly spaced")
        add("--dropout", type=float, help="on embeddings and on each block's output")
        add("--attention-dropout", type=float, help="on attention weights")
        add("--activation-dropout", type=float, help="inside the feed-forward blocks")

    @classmethod
    def build_model(cls, args: Namespace, task: Any) -> "CopyBartModel":
        copy_bart_base(args)
        # The hash is recorded below, so only a checkpoint's or a folder's options have it.
        recorded = getattr(args, "base_sha256", None)
        if recorded is None:
            options = bart_options(args.base_model)
            fill_defaults(args, decoder_layers=options.pop("decoder_layers"))
            vars(args).update(options)
            _check_dictionary(task.target_dictionary, args.base_model)
        copy_transformer(args)
        with SkipInitialisation():
            encoder, decoder = cls.build_stacks(args, task, BartEncoder, BartDecoder)
        if args.activation_fn == "gelu":
            for layer in (*encoder.layers, *decoder.layers):
                layer.activation_fn = F.gelu  # fairseq's copies to float32 and back

        if recorded is None or args.adapter_rank:
            args.base_sha256 = bart_digest(args.base_model).hex()
            if recorded not in (None, args.base_sha256):
                raise InputError(
                    f"this adapter was trained on other weights than {args.base_model} now has "
                    f"(SHA-256 {recorded}, not {args.base_sha256})"
                )
            load_bart(args.base_model, encoder, decoder)
            # No text ever had the separator's id. It starts as the token most like it.
            separator = decoder.dictionary.index(SEPARATOR)
            embeddings = encoder.embed_tokens
            embeddings.weight.data[separator] = embeddings.weight.data[decoder.dictionary.eos()]
        if args.adapter_rank:
            add_adapters(encoder, args.adapter_rank)
            add_adapters(decoder, args.adapter_rank)
            encoder.embed_tokens = decoder.embed_tokens = OneRowEmbedding(embeddings, separator)

        decoder.copy_head = CopyHead(args.decoder_embed_dim, args.encoder_embed_dim, _GATE_BIAS)
        model = cls(encoder, decoder)
        model.base_model = args.base_model
        model.register_buffer("base_hash", digest_tensor(bytes.fromhex(args.base_sha256)))
        return model

    def state_dict(self, *args: Any, prefix: str = "", **kwargs: Any) -> dict[str, Tensor]:
        """Without the frozen base, which `--base-model` names and `base_hash` pins."""
        state = super().state_dict(*args, prefix=prefix, **kwargs)
        for name in self._frozen():
            del state[prefix + name]
        return state

    def upgrade_state_dict_named(self, state_dict: dict[str, Tensor], name: str) -> None:
        self._shrink_decoder(state_dict)
        super().upgrade_state_dict_named(state_dict, name)
        frozen = self._frozen()
        if frozen and not torch.equal(state_dict["base_hash"].cpu(), self.base_hash.cpu()):
            raise InputError("the checkpoint's adapter was trained on another --base-model")
        state_dict.update(frozen)

    def make_generation_fast_(self, **kwargs: Any) -> None:
        merge_adapters(self)
        super().make_generation_fast_(**kwargs)

    def _shrink_decoder(self, state_dict: dict[str, Tensor]) -> None:
        """Lets a shallow decoder start from a trained deep one."""
        saved = {name: name.split(".", 3) for name in state_dict if name.startswith(_LAYERS)}
        depth, wanted = len({parts[2] for parts in saved.values()}), len(self.decoder.layers)
        if depth <= wanted:
            return
        if self._frozen() and depth != bart_options(self.base_model)["decoder_layers"]:
            raise InputError("only an adapter of full depth can be cut to fewer --decoder-layers")
        kept = evenly_spaced(wanted, depth)
        tensors = {name: state_dict.pop(name) for name in saved}
        for name, (_, _, layer, rest) in saved.items():
            if int(layer) in kept:
                state_dict[f"{_LAYERS}{kept.index(int(layer))}.{rest}"] = tensors[name]

    def _frozen(self) -> dict[str, Tensor]:
        parameters = self.named_parameters(remove_duplicate=False)
        return {name: tensor for name, tensor in parameters if not tensor.requires_grad}


def _check_dictionary(dictionary: Dictionary, base_model: str) -> None:
    if dictionary.symbols[dictionary.nspecial :] != BartBpe.of(base_model).vocabulary():
        raise InputError(
            f"the dictionary is not that of {base_model}; prepare the data with --subwords bart, "
            "and give the dict.txt that this writes to fairseq-preprocess as --srcdict"
        )


@register_model_architecture("copy_bart", "copy_bart_base")
def copy_bart_base(args: Namespace) -> None:
    fill_defaults(args, base_model=BART_BASE, adapter_rank=0, layernorm_embedding=True)
    fill_defaults(args, encoder_learned_pos=True, decoder_learned_pos=True)
