"""The fast decoding path, as a generator for fairseq-generate and fairseq-interactive."""

from typing import Any

import torch
from fairseq.dataclass.configs import GenerationConfig

from ..errors import InputError
from ..models.copy_model import CopyModel
from ..models.engine import Engine

# Options that would change the output, and that plain greedy search has no place for.
_UNSUPPORTED = (
    "constraints",
    "lm_path",
    "match_source_len",
    "min_len",
    "no_repeat_ngram_size",
    "prefix_size",
    "print_alignment",
    "retain_dropout",
    "sampling",
    "score_reference",
    "temperature",
    "unkpen",
)


class DraftingGenerator:
    def __init__(self, models: list[Any], cfg: Any, shortlist: int, *, int8: bool) -> None:
        if len(models) != 1 or not isinstance(models[0], CopyModel):
            raise InputError("--draft needs one model, of a copy_* architecture")
        if cfg.beam != 1:
            raise InputError("--draft is greedy search; add --beam 1")
        defaults = GenerationConfig()
        for option in _UNSUPPORTED:
            if getattr(cfg, option) != getattr(defaults, option):
                raise InputError(f"--draft does not support --{option.replace('_', '-')}")
        self._cfg = cfg
        self._engine = Engine(models[0], shortlist, int8=int8)
        self.eos = self._engine.dictionary.eos()

    def generate(
        self, models: list[Any], sample: dict[str, Any], **unused: Any
    ) -> list[list[dict[str, Any]]]:
        cfg, pad = self._cfg, self._engine.dictionary.pad()
        sources = [row[row != pad].tolist() for row in sample["net_input"]["src_tokens"]]
        lengths = [int(cfg.max_len_a * len(source) + cfg.max_len_b) for source in sources]
        penalty = 0 if cfg.unnormalized else cfg.lenpen
        return [
            [
                {
                    "tokens": torch.tensor(found.tokens),
                    "score": sum(found.log_probs) / len(found.tokens) ** penalty,
                    "positional_scores": torch.tensor(found.log_probs),
                    "alignment": None,
                }
            ]
            for found in self._engine.decode(sources, lengths)
        ]
