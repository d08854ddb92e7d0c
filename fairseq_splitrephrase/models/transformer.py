"""`copy_transformer`: fairseq's Transformer, with its options and weights, and a copy head."""

from argparse import ArgumentParser, Namespace
from typing import Any, ClassVar

import torch
from fairseq.models import register_model, register_model_architecture
from fairseq.models.transformer import (
    TransformerConfig,
    TransformerDecoderBase,
    TransformerEncoderBase,
    TransformerModel,
    base_architecture,
)
from torch import Tensor, nn

from ..errors import InputError
from .attention import View, project
from .copy_decoder import CopyDecoder, DecoderState
from .copy_head import CopyHead, Encoded
from .copy_model import DUMMY_POSITIONS, CopyModel, fill_defaults, joined_dictionary
from .packing import Packing
from .transformer_layers import DecoderPass, encoder_layer

_UNSUPPORTED = (
    "adaptive_input",
    "adaptive_softmax_cutoff",
    "base_layers",
    "checkpoint_activations",
    "cross_self_attention",
    "decoder_layerdrop",
    "decoder_layers_to_keep",
    "encoder_layers_to_keep",
    "no_cross_attention",
    "no_token_positional_embeddings",
    "quant_noise_pq",
)


def _embed(stack: Any, tokens: Tensor, positions: Tensor) -> Tensor:
    """N tokens at N positions as N x C, by the embeddings of an encoder or a decoder."""
    table = stack.embed_positions
    table = table.weight if isinstance(table, nn.Embedding) else table.weights
    x = stack.embed_scale * stack.embed_tokens(tokens)
    x = x + table.index_select(0, positions + stack.padding_idx + 1)
    if stack.layernorm_embedding is not None:
        x = stack.layernorm_embedding(x)
    return stack.dropout_module(x)


def _keep_sinusoids_as_a_buffer(positions: nn.Module) -> None:
    """conda-forge's fairseq hides them from `to()`, and saves a dummy tensor in their place."""
    if hasattr(positions, DUMMY_POSITIONS):
        positions.register_buffer("weights", vars(positions).pop("weights"), persistent=False)
        positions.register_buffer(DUMMY_POSITIONS, torch.zeros(1), persistent=False)


class PackedEncoder(TransformerEncoderBase):
    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None) -> Encoded:
        packing = Packing(src_tokens != self.padding_idx)
        x = _embed(self, packing.pack(src_tokens), packing.pack(packing.real.cumsum(dim=1)) - 1)
        view = View(packing, packing.real.unsqueeze(1))
        for layer in self.layers:
            x = encoder_layer(layer, x, view)
        if self.layer_norm is not None:
            x = self.layer_norm(x)
        return Encoded(packing.pad(x), src_tokens, packing.real)

    def reorder_encoder_out(self, encoder_out: Encoded, new_order: Tensor) -> Encoded:
        return encoder_out.select(new_order)


class CopyTransformerDecoder(CopyDecoder, TransformerDecoderBase):
    def build_output_projection(self, *unused: Any) -> None:
        """The embeddings serve."""

    def read_source(self, encoded: Encoded) -> list[Tensor]:
        packing = Packing(encoded.real)
        states = packing.pack(encoded.states)
        return [packing.pad(project(layer.encoder_attn, states)) for layer in self.layers]

    def read_tokens(self, state: DecoderState, tokens: Tensor, packing: Packing) -> Tensor:
        step = DecoderPass(packing, state.lengths, state.source.real)
        x = _embed(self, packing.pack(tokens), step.positions)
        caches = []
        for index, layer in enumerate(self.layers):
            cache = state.cache[index] if state.cache else None
            x, cache = step.layer(layer, x, cache, state.memory[index])
            caches.append(cache)
        state.cache, state.lengths = caches, state.lengths + packing.real.sum(dim=1)
        return x if self.layer_norm is None else self.layer_norm(x)

    def retract(self, state: DecoderState, counts: Tensor) -> None:
        state.lengths = state.lengths - counts


@register_model("copy_transformer")
class CopyTransformerModel(CopyModel):
    SETTINGS: ClassVar[tuple[str, ...]] = (
        *(
            f"{side}_{option}"
            for side in ("encoder", "decoder")
            for option in (
                "embed_dim",
                "ffn_embed_dim",
                "layers",
                "attention_heads",
                "normalize_before",
                "learned_pos",
            )
        ),
        "activation_fn",
        "layernorm_embedding",
        "no_decoder_final_norm",
        "no_scale_embedding",
        "max_source_positions",
        "max_target_positions",
    )

    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        TransformerModel.add_args(parser)

    @classmethod
    def build_model(cls, args: Namespace, task: Any) -> "CopyTransformerModel":
        copy_transformer(args)
        encoder, decoder = cls.build_stacks(args, task, PackedEncoder, CopyTransformerDecoder)
        decoder.copy_head = CopyHead(args.decoder_embed_dim, args.encoder_embed_dim)
        return cls(encoder, decoder)

    @staticmethod
    def build_stacks(
        args: Namespace,
        task: Any,
        encoder: type[PackedEncoder],
        decoder: type[CopyTransformerDecoder],
    ) -> tuple[PackedEncoder, CopyTransformerDecoder]:
        for option in _UNSUPPORTED:
            if getattr(args, option, None):
                raise InputError(f"copy models do not support --{option.replace('_', '-')}")
        if not args.encoder_embed_dim == args.decoder_embed_dim == int(args.decoder_output_dim):
            raise InputError(
                "copy models share all embeddings, so --encoder-embed-dim, --decoder-embed-dim "
                "and --decoder-output-dim must be equal"
            )
        dictionary = joined_dictionary(task)
        config = TransformerConfig.from_namespace(args)
        # fairseq would pass this to eval(), and it may come from a stranger's checkpoint.
        if config.encoder.xformers_att_config or config.decoder.xformers_att_config:
            raise InputError("copy models do not support xFormers attention")
        embeddings = TransformerModel.build_embedding(
            config, dictionary, args.encoder_embed_dim, args.encoder_embed_path
        )
        stacks = encoder(config, dictionary, embeddings), decoder(config, dictionary, embeddings)
        for stack in stacks:
            _keep_sinusoids_as_a_buffer(stack.embed_positions)
        return stacks


@register_model_architecture("copy_transformer", "copy_transformer")
def copy_transformer(args: Namespace) -> None:
    fill_defaults(args, max_source_positions=1024, max_target_positions=1024)
    base_architecture(args)


@register_model_architecture("copy_transformer", "copy_transformer_tiny")
def copy_transformer_tiny(args: Namespace) -> None:
    fill_defaults(args, encoder_embed_dim=128, encoder_layers=2, decoder_layers=2)
    fill_defaults(args, encoder_attention_heads=4, decoder_attention_heads=4)
    fill_defaults(args, encoder_ffn_embed_dim=4 * args.encoder_embed_dim)
    # Normalising first trains in a few hundred updates, with hardly any warm-up.
    fill_defaults(args, encoder_normalize_before=True, decoder_normalize_before=True)
    copy_transformer(args)
