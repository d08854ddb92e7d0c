"""The losses of Zhang et al. 2022: for the deletion model, and for its discourse profiler."""

import math
from dataclasses import dataclass, field
from typing import Any

import torch
import torch.nn.functional as F
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from torch import Tensor

from ..metrics.classification import auc_of_histogram, f1_by_class
from ..text.deletion.roles import ROLES

_BINS = 200  # of the probability; a histogram gives an AUC that batches and workers can sum

Loss = tuple[Tensor, int, dict[str, Any]]


@dataclass
class DeletionLossConfig(FairseqDataclass):
    deleted_weight: float = field(
        default=1.5, metadata={"help": "a deleted sentence's weight in L1, where a kept one has 1"}
    )
    discourse_weight: float = field(
        default=1.5, metadata={"help": "gamma in L1 + gamma * L2, with --discourse joint"}
    )


@dataclass
class RoleLossConfig(FairseqDataclass):
    role_balance: float = field(
        default=0.0, metadata={"help": "weigh a role by its frequency to the power of minus this"}
    )


def _logged(loss: Tensor, sample: dict[str, Any], columns: Tensor, shape: tuple[int, int]) -> Loss:
    """Scores over a whole subset need counts: a row for each true class, by `columns`."""
    target = sample["target"]
    counts = torch.bincount(target * shape[1] + columns, minlength=math.prod(shape)).view(shape)
    log = {"loss": loss.item(), "ntokens": len(target), "nsentences": len(sample["id"])}
    return loss, len(target), log | {"sample_size": len(target), "counts": counts}


class _CountingCriterion(FairseqCriterion):
    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        loss, size, counts = (
            sum(log[key] for log in logging_outputs) for key in ("loss", "sample_size", "counts")
        )
        metrics.log_scalar("loss", float(loss / size) / math.log(2), float(size), round=4)
        metrics.log_scalar_sum("_counts", torch.as_tensor(counts).long().cpu())

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True  # fairseq's other way to gather them needs a GPU


@register_criterion("sentence_deletion", dataclass=DeletionLossConfig)
class DeletionCriterion(_CountingCriterion):
    def __init__(self, cfg: DeletionLossConfig, task: Any) -> None:
        super().__init__(task)
        self.cfg = cfg

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Loss:
        logits = model(**sample["net_input"])
        deletion = logits.deletion.float()
        weights = deletion.new_tensor([1.0, self.cfg.deleted_weight])
        loss = F.cross_entropy(deletion, sample["target"], weights, reduction="sum")
        if logits.roles is not None:
            errors = logits.roles.float().softmax(dim=1) - sample["net_input"]["roles"]  # N x 9
            loss = loss + self.cfg.discourse_weight * errors.square().mean(dim=1).sum()
        bins = (deletion.detach().softmax(dim=1)[:, 1] * _BINS).long().clamp(0, _BINS - 1)
        return _logged(loss, sample, bins, (2, _BINS))

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        def f1(meters: Any) -> float:
            confusion = meters["_counts"].sum.view(2, 2, -1).sum(dim=2)
            return round(float(f1_by_class(confusion.numpy())[1]), 2)

        super().reduce_metrics(logging_outputs)
        metrics.log_derived("f1", f1)
        metrics.log_derived("auc", lambda m: round(auc_of_histogram(m["_counts"].sum.numpy()), 4))


@register_criterion("discourse_profile", dataclass=RoleLossConfig)
class RoleCriterion(_CountingCriterion):
    def __init__(self, cfg: RoleLossConfig, task: Any) -> None:
        super().__init__(task)
        self._weights = torch.ones(len(ROLES))
        if cfg.role_balance:
            shares = task.role_shares()
            weights = shares.clamp(min=1e-3) ** -cfg.role_balance
            self._weights = weights / (weights @ shares)

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Loss:
        logits = model(**sample["net_input"]).float()
        loss = F.cross_entropy(logits, sample["target"], self._weights.to(logits), reduction="sum")
        return _logged(loss, sample, logits.argmax(dim=1), (len(ROLES), len(ROLES)))

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        def macro_f1(meters: Any) -> float:
            return round(float(f1_by_class(meters["_counts"].sum.numpy()).mean()), 2)

        super().reduce_metrics(logging_outputs)
        metrics.log_derived("macro_f1", macro_f1)
