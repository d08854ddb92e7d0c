"""How well a fact head tells true facts from corrupted ones, and whether it reads the sentence."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import torch

from ..corpora.records import CORRUPTIONS
from ..data.facts import Facts
from ..errors import InputError
from ..models.copy_model import CopyModel

_BATCH = 64


@torch.inference_mode()
def score_facts(
    model: CopyModel, folders: Sequence[Path], split: str
) -> dict[str, dict[str, float]]:
    """Accuracy on each corruption's facts with their true twins, so that guessing scores 50.

    The control gives each fact another's sentence. What is left there, the fact alone gives away.
    """
    if model.fact_head is None:
        raise InputError("the checkpoint has no fact head; it was trained without --fact-data")
    facts = Facts(folders, split, model.decoder.dictionary, model.encoder.max_positions())
    if not facts:
        raise InputError(f"there are no {split} facts in {', '.join(map(str, folders))}")
    own = list(range(len(facts)))
    couples = torch.randperm(len(facts) // 2, generator=torch.Generator().manual_seed(1)).tolist()
    shuffled = [2 * couple for couple in couples for _ in range(2)]

    scores: dict[str, dict[str, float]] = {kind: {} for kind in (*CORRUPTIONS, "all")}
    for column, sentences in (("accuracy", own), ("shuffled_control", shuffled)):
        right = _judged_right(model, facts, sentences)
        for kind, row in scores.items():
            # A true fact counts under the corruption that follows it.
            chosen = [right[i] for i in own if kind in ("all", facts.labels[i | 1])]
            row |= {"facts": len(chosen), column: 100 * fmean(chosen or [0])}
    return scores


def _judged_right(model: CopyModel, facts: Facts, sentences: list[int]) -> list[bool]:
    device = next(model.parameters()).device
    right = []
    for start in range(0, len(facts), _BATCH):
        batch = facts.batch(range(start, min(start + _BATCH, len(facts))))
        batch["sentences"] = facts.batch(sentences[start : start + _BATCH])["sentences"]
        logits = model.classify_facts(batch["sentences"].to(device), batch["facts"].to(device))
        right += (logits.argmax(dim=1).cpu() == batch["labels"]).tolist()
    return right
