"""What our models share: the fact head, and checks on the checkpoints that they load."""

import hashlib
import logging
from argparse import Namespace
from collections.abc import Callable
from typing import Any, ClassVar

import torch
from fairseq.data import Dictionary
from fairseq.models import FairseqEncoder, FairseqEncoderDecoderModel
from torch import Tensor

from ..errors import InputError
from .copy_decoder import CopyDecoder
from .fact_head import FactHead

logger = logging.getLogger(__name__)

FACT_HEAD_PREFIX = "fact_head."
DUMMY_POSITIONS = "_float_tensor"  # in what releases before 0.4 saved on conda-forge's fairseq


def digest_tensor(digest: bytes) -> Tensor:
    # int64, since averaging checkpoints would overflow uint8.
    return torch.tensor(list(digest))


def joined_dictionary(task: Any) -> Dictionary:
    if task.source_dictionary != task.target_dictionary:
        raise InputError(
            "a copy model needs one dictionary for source and target; "
            "run fairseq-preprocess with --joined-dictionary"
        )
    return task.target_dictionary


def fill_defaults(args: Namespace, **defaults: Any) -> None:
    """Sets what the command line, and any narrower architecture, left unset."""
    for name, value in defaults.items():
        if getattr(args, name, None) is None:
            setattr(args, name, value)


class CopyModel(FairseqEncoderDecoderModel):
    # The options that a model folder stores. Only these are read back: fairseq passes some
    # others to eval().
    SETTINGS: ClassVar[tuple[str, ...]]

    decoder: CopyDecoder

    def __init__(self, encoder: FairseqEncoder, decoder: CopyDecoder) -> None:
        super().__init__(encoder, decoder)
        self.fact_head: FactHead | None = None
        symbols = "\n".join(decoder.dictionary.symbols).encode()
        self.register_buffer("dictionary_hash", digest_tensor(hashlib.sha256(symbols).digest()))

    def add_fact_head(self) -> None:
        embed_dim = self.encoder.embed_tokens.embedding_dim
        self.fact_head = FactHead(self.decoder.copy_head.key.in_features, embed_dim)

    def forward(self, *args: Any, objective: Callable[[], Any] | None = None, **kwargs: Any) -> Any:
        """fairseq's forward pass, or else `objective`, which uses the model's parts directly.

        torch's data-parallel wrapper averages gradients only after a call of this method.
        """
        return objective() if objective else super().forward(*args, **kwargs)

    def classify_facts(self, sentences: Tensor, facts: Tensor) -> Tensor:
        """B x S sentences and B x F facts as B x 2 logits: false, true."""
        assert self.fact_head is not None
        # A fact and its corruption come with the same sentence.
        distinct, rows = sentences.unique_consecutive(dim=0, return_inverse=True)
        encoded = self.encoder(distinct).select(rows)
        embedded = self.encoder.embed_tokens(facts)
        real = facts != self.decoder.dictionary.pad()
        return self.fact_head(encoded.states, encoded.real, embedded, real)

    def upgrade_state_dict_named(self, state_dict: dict[str, Tensor], name: str) -> None:
        if "dictionary_hash" not in state_dict:
            raise InputError("the checkpoint is not of a copy_* architecture")
        if state_dict["dictionary_hash"].tolist() != self.dictionary_hash.tolist():
            raise InputError(
                "the checkpoint was trained with a different dictionary; prepare this data with "
                "--subwords DIR, and preprocess it with --srcdict DIR/dict.txt, where DIR holds "
                "the data that the checkpoint was trained on"
            )
        for key in [key for key in state_dict if key.endswith(DUMMY_POSITIONS)]:
            del state_dict[key]
        saved_head = [key for key in state_dict if key.startswith(FACT_HEAD_PREFIX)]
        if self.fact_head is None:
            for key in saved_head:
                del state_dict[key]
        elif not saved_head:
            logger.info("the checkpoint has no fact head, so a new one is used")
            state_dict.update(self.fact_head.state_dict(prefix=FACT_HEAD_PREFIX))
        self._check_shapes(state_dict)

    def _check_shapes(self, state_dict: dict[str, Tensor]) -> None:
        ours, theirs = (
            {k: list(t.shape) for k, t in s.items()} for s in (self.state_dict(), state_dict)
        )
        for name in ours | theirs:
            if ours.get(name) != theirs.get(name):
                raise InputError(
                    f"the checkpoint's architecture or sizes are not this model's: {name} is "
                    f"{theirs.get(name, 'absent')} there, and {ours.get(name, 'absent')} here"
                )
