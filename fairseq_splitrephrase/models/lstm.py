"""`copy_lstm`: a bidirectional LSTM encoder, and an LSTM decoder with attention and a copy head.

The attention's output is not fed back into the LSTM (the paper does not say that it is), so the
decoder reads many tokens in one call.
"""

from argparse import ArgumentParser, Namespace
from typing import Any

import torch
import torch.nn.functional as F
from fairseq.data import Dictionary
from fairseq.models import FairseqEncoder, register_model, register_model_architecture
from fairseq.models.transformer import Embedding
from torch import Tensor, nn

from ..errors import InputError
from .copy_decoder import CopyDecoder, DecoderState
from .copy_head import CopyHead, Encoded
from .copy_model import CopyModel, fill_defaults, joined_dictionary
from .packing import Packing
from .recurrence import run_lstm


def _lstm(args: Namespace, units: int, layers: int, *, bidirectional: bool = False) -> nn.LSTM:
    dropout = args.dropout if layers > 1 else 0.0  # torch puts it only between layers
    inputs = args.encoder_embed_dim
    return nn.LSTM(
        inputs, units, layers, batch_first=True, dropout=dropout, bidirectional=bidirectional
    )


class LstmEncoder(FairseqEncoder):
    def __init__(self, args: Namespace, dictionary: Dictionary, embeddings: nn.Embedding) -> None:
        super().__init__(dictionary)
        self.embed_tokens = embeddings
        self.lstm = _lstm(
            args, args.encoder_hidden_size // 2, args.encoder_layers, bidirectional=True
        )
        self.dropout = nn.Dropout(args.dropout)

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None) -> Encoded:
        packing = Packing(src_tokens != self.dictionary.pad())
        right_padded = packing.right_padded()
        x = self.embed_tokens(packing.pack(src_tokens)) * self.embed_tokens.embedding_dim**0.5
        states, _ = run_lstm(self.lstm, right_padded.pad(self.dropout(x)), packing.real.sum(dim=1))
        states = packing.pad(self.dropout(right_padded.pack(states)))
        return Encoded(states, src_tokens, packing.real)

    def reorder_encoder_out(self, encoder_out: Encoded, new_order: Tensor) -> Encoded:
        return encoder_out.select(new_order)


class CopyLstmDecoder(CopyDecoder):
    """The cache is h and c, then what `retract` needs: h and c before the last step, and its
    tokens."""

    def __init__(self, args: Namespace, dictionary: Dictionary, embeddings: nn.Embedding) -> None:
        super().__init__(dictionary)
        source_dim, units = args.encoder_hidden_size // 2 * 2, args.decoder_hidden_size
        self.embed_tokens = embeddings
        self.lstm = _lstm(args, units, args.decoder_layers)
        self.bridge = nn.Linear(source_dim, args.decoder_layers * units)
        self.query = nn.Linear(units, source_dim, bias=False)
        self.combine = nn.Linear(units + source_dim, args.encoder_embed_dim)
        self.dropout = nn.Dropout(args.dropout)
        self.copy_head = CopyHead(args.encoder_embed_dim, source_dim)

    def read_source(self, encoded: Encoded) -> list[Tensor]:
        mean = encoded.states.sum(dim=1) / encoded.real.sum(dim=1, keepdim=True)
        first_h = self.bridge(mean).tanh().unflatten(1, (self.lstm.num_layers, -1))
        return [encoded.states, first_h]  # B x S x C, B x layers x units

    def read_tokens(self, state: DecoderState, tokens: Tensor, packing: Packing) -> Tensor:
        source, first_h = state.memory
        before = state.cache[:2] or [first_h, torch.zeros_like(first_h)]
        lengths = packing.real.sum(dim=1)
        outputs, after = self._advance(before, tokens, lengths)  # B x T x units
        state.cache, state.lengths = [*after, *before, tokens], state.lengths + lengths

        outputs = packing.pack(outputs)
        queries = packing.pad(self.query(outputs))  # B x T x C
        context = F.scaled_dot_product_attention(
            queries, source, source, state.source.real.unsqueeze(1), scale=1.0
        )
        both = torch.cat([outputs, packing.pack(context)], dim=1)
        return self.dropout(self.combine(both).tanh())

    def retract(self, state: DecoderState, counts: Tensor) -> None:
        *before, tokens = state.cache[2:]
        kept = (tokens != self.dictionary.pad()).sum(dim=1) - counts
        state.cache[:2] = self._advance(before, tokens, kept)[1]
        state.lengths = state.lengths - counts

    def _advance(
        self, before: list[Tensor], tokens: Tensor, lengths: Tensor
    ) -> tuple[Tensor, list[Tensor]]:
        h, c = (tensor.transpose(0, 1).contiguous() for tensor in before)
        x = self.dropout(self.embed_tokens(tokens) * self.lstm.input_size**0.5)
        outputs, final = run_lstm(self.lstm, x, lengths.clamp(min=1), (h, c))
        idle = (lengths == 0)[:, None, None]
        pairs = zip(before, final, strict=True)
        return outputs, [torch.where(idle, old, new.transpose(0, 1)) for old, new in pairs]


@register_model("copy_lstm")
class CopyLstmModel(CopyModel):
    SETTINGS = (
        "encoder_embed_dim",
        "encoder_hidden_size",
        "encoder_layers",
        "decoder_hidden_size",
        "decoder_layers",
    )

    @classmethod
    def add_args(cls, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--encoder-embed-dim", type=int, help="size of the embeddings, which all are shared")
        add("--decoder-embed-dim", type=int, help="the same size, under its other name")
        add("--encoder-hidden-size", type=int, help="units of both directions together")
        add("--decoder-hidden-size", type=int, help="units of the decoder")
        add("--encoder-layers", type=int, help="layers of the encoder")
        add("--decoder-layers", type=int, help="layers of the decoder")
        add("--dropout", type=float, help="on embeddings and outputs")

    @classmethod
    def build_model(cls, args: Namespace, task: Any) -> "CopyLstmModel":
        copy_lstm(args)
        if args.encoder_embed_dim != args.decoder_embed_dim:
            raise InputError("--encoder-embed-dim and --decoder-embed-dim must be equal")
        dictionary = joined_dictionary(task)
        embeddings = Embedding(len(dictionary), args.encoder_embed_dim, dictionary.pad())
        return cls(
            LstmEncoder(args, dictionary, embeddings), CopyLstmDecoder(args, dictionary, embeddings)
        )


@register_model_architecture("copy_lstm", "copy_lstm")
def copy_lstm(args: Namespace) -> None:
    fill_defaults(args, encoder_embed_dim=getattr(args, "decoder_embed_dim", 512))
    fill_defaults(args, decoder_embed_dim=args.encoder_embed_dim, encoder_hidden_size=512)
    fill_defaults(args, decoder_hidden_size=args.encoder_hidden_size)
    fill_defaults(args, encoder_layers=1, decoder_layers=1, dropout=0.2)
