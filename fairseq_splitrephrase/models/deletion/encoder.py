"""A frozen BERT from Hugging Face's files, as a source of word and sentence vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import torch
from fairseq.dataclass import FairseqDataclass
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...errors import InputError
from ...text.hub import pretrained_config, pretrained_file
from ..batches import batches_by_length

BERT_BASE = "google-bert/bert-base-uncased"
MAX_TOKENS = 128  # a longer sentence is known by its start
_MAX_CHARACTERS = 20 * MAX_TOKENS
_BATCH_TOKENS = 1024
_LAYER_PARTS = {
    "self_attn.out_proj": "attention.output.dense",
    "norm1": "attention.output.LayerNorm",
    "linear1": "intermediate.dense",
    "linear2": "output.dense",
    "norm2": "output.LayerNorm",
}


@dataclass
class EncoderConfig(FairseqDataclass):
    sentence_encoder: str = field(
        default=BERT_BASE,
        metadata={"help": "a frozen model of BERT's type, on Hugging Face or in a folder"},
    )
    sentence_encoder_layers: int = field(
        default=0, metadata={"help": "run only its first N layers; 0 runs all"}
    )


@dataclass(frozen=True)
class Encoding:
    """The vectors of N sentences, in half precision, as the cache stores them."""

    words: list[Tensor]  # N of T x C, with [CLS] and [SEP]
    mean: Tensor  # N x C
    pooler: Tensor  # N x C


def encoder_width(cfg: EncoderConfig) -> int:
    return pretrained_config(cfg.sentence_encoder, "bert")["hidden_size"]


def encoder_of(cfg: EncoderConfig) -> tuple[str, int]:
    """The arguments of `FrozenBert`."""
    return cfg.sentence_encoder, cfg.sentence_encoder_layers


class FrozenBert(nn.Module):
    def __init__(self, name: str, layers: int = 0) -> None:
        """Only the first `layers` layers are run; 0 runs all."""
        super().__init__()
        config = pretrained_config(name, "bert")
        if not 0 <= layers <= config["num_hidden_layers"]:
            raise InputError(f"{name} has only {config['num_hidden_layers']} layers")
        path = pretrained_file(name, "tokenizer.json")
        try:
            self.tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # tokenizers raises bare ones
            raise InputError(f"{path} is damaged ({error}); download it again") from None
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(min(MAX_TOKENS, config["max_position_embeddings"]))

        width, eps = config["hidden_size"], config.get("layer_norm_eps", 1e-12)
        sizes = width, config["num_attention_heads"], config["intermediate_size"]
        with torch.device("meta"):  # draws no numbers, so a warm cache changes no training run
            self.norm = nn.LayerNorm(width, eps)
            self.pooler = nn.Linear(width, width)
            self.layers = nn.ModuleList(
                nn.TransformerEncoderLayer(*sizes, 0.0, config["hidden_act"], eps, batch_first=True)
                for _ in range(layers or config["num_hidden_layers"])
            )
        path = pretrained_file(name, "model.safetensors")
        try:
            self._load(load_file(path))
        except (SafetensorError, KeyError, RuntimeError) as error:
            raise InputError(f"{path} is damaged ({error}); download it again") from None
        self.eval()

    def _load(self, saved: dict[str, Tensor]) -> None:
        def plain(name: str) -> str:  # the first BERTs name a norm's weights as TensorFlow does
            return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")

        theirs = {plain(name): tensor.float() for name, tensor in saved.items()}
        ours = {}
        for kind in ("weight", "bias"):
            ours[f"norm.{kind}"] = theirs[f"embeddings.LayerNorm.{kind}"]
            ours[f"pooler.{kind}"] = theirs[f"pooler.dense.{kind}"]
            for index in range(len(self.layers)):
                layer = f"encoder.layer.{index}"
                ours[f"layers.{index}.self_attn.in_proj_{kind}"] = torch.cat(
                    [
                        theirs[f"{layer}.attention.self.{p}.{kind}"]
                        for p in ("query", "key", "value")
                    ]
                )
                for part, their_part in _LAYER_PARTS.items():
                    ours[f"layers.{index}.{part}.{kind}"] = theirs[f"{layer}.{their_part}.{kind}"]
        self.load_state_dict(ours, assign=True)
        self.embeddings = nn.Parameter(theirs["embeddings.word_embeddings.weight"])
        first_segment = theirs["embeddings.token_type_embeddings.weight"][0]
        self.places = nn.Parameter(theirs["embeddings.position_embeddings.weight"] + first_segment)

    def encode_many(self, groups: list[list[str]]) -> list[Encoding]:
        """Faster than `encode` on each group, since their sentences share batches."""
        whole = self.encode([sentence for group in groups for sentence in group])
        return [
            Encoding(whole.words[start:end], whole.mean[start:end], whole.pooler[start:end])
            for start, end in pairwise([0, *accumulate(map(len, groups))])
        ]

    @torch.no_grad()
    def encode(self, sentences: Sequence[str]) -> Encoding:
        ids = [self.tokenizer.encode(sentence[:_MAX_CHARACTERS]).ids for sentence in sentences]
        device = self.places.device
        words: dict[int, Tensor] = {}
        for batch in batches_by_length(ids, _BATCH_TOKENS):
            tokens = pad_sequence([torch.tensor(ids[i], device=device) for i in batch], True, -1)
            states = self.norm(self.embeddings[tokens] + self.places[: tokens.size(1)])  # B x T x C
            for layer in self.layers:
                states = layer(states, src_key_padding_mask=tokens < 0)
            words |= {
                i: row[: len(ids[i])].half().cpu() for i, row in zip(batch, states, strict=True)
            }
        ordered = [words[index] for index in range(len(ids))]
        first = torch.stack([each[0] for each in ordered]).float().to(device)
        mean = torch.stack([each.float().mean(dim=0) for each in ordered])
        return Encoding(ordered, mean.half(), self.pooler(first).tanh().half().cpu())
