"""Permutation invariant training and fact-aware encoding (Guo et al. 2020, section 3)."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from fairseq import utils
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.logging import metrics
from omegaconf import II
from torch import Tensor

from ..errors import InputError
from ..models.separator import separator_index
from ..search.interface import padded
from ..search.orders import OrderSearch
from ..search.targets import Order, Step, Target
from .likelihood import Likelihood, likelihood_of

_ORDERS: Any = ChoiceEnum(["min", "max", "random", "given"])


@dataclass
class PitConfig(FairseqDataclass):
    pit_order: _ORDERS = field(
        default="min",
        metadata={"help": "the order of a target's sentences to learn; min is the paper's PIT"},
    )
    pit_exact_limit: int = field(
        default=6,
        metadata={"help": "search all orders up to this many sentences, and some above it"},
    )
    generation_weight: float = field(
        default=0.5,
        metadata={"help": "lambda in lambda * L_G + (1 - lambda) * L_C; unused without facts"},
    )
    label_smoothing: float = field(
        default=0.0, metadata={"help": "smooths the loss; orders are ranked without it"}
    )
    sampled_vocabulary: int = field(
        default=0,
        metadata={
            "help": "in training, take the softmax over the dictionary's first N symbols and the "
            "batch's own tokens; 0 takes it over all (copy models only)"
        },
    )
    cpu_bf16: bool = field(
        default=False,
        metadata={"help": "matrix products in bfloat16; faster on CPUs with AVX512-BF16 or AMX"},
    )
    sentence_avg: bool = II("optimization.sentence_avg")


@register_criterion("split_rephrase_pit", dataclass=PitConfig)
class PitCriterion(FairseqCriterion):
    def __init__(self, cfg: PitConfig, task: Any) -> None:
        super().__init__(task)
        if not 0 <= cfg.generation_weight <= 1:
            raise InputError("--generation-weight must lie between 0 and 1")
        self.cfg = cfg
        self.separator = separator_index(task.target_dictionary)

    def forward(
        self, model: Any, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, float]]:
        likelihood = likelihood_of(model, sample, self.cfg.sampled_vocabulary)
        targets = self.targets(sample)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.cfg.cpu_bf16, cache_enabled=False):
            orders = self.choose_orders(likelihood, targets)
            steps = [target.whole(order) for target, order in zip(targets, orders, strict=True)]
            loss, log = likelihood.differentiable(partial(self._loss, likelihood, steps, sample))

        searched = str(self.cfg.pit_order) in ("min", "max")
        sample_size = len(targets) if self.cfg.sentence_avg else sample["ntokens"]
        log |= {
            "loss": loss.item(),
            "sample_size": sample_size,
            "ntokens": sample["ntokens"],
            "nsentences": len(targets),
            "reordered": sum(s != t.whole(t.given) for s, t in zip(steps, targets, strict=True)),
            "bounded": sum(searched and t.size > max(self.cfg.pit_exact_limit, 1) for t in targets),
        }
        return loss, sample_size, log

    def _loss(
        self, likelihood: Likelihood, steps: list[Step], sample: dict[str, Any]
    ) -> tuple[Tensor, dict[str, float]]:
        pad, device = self.padding_idx, sample["target"].device
        generation_loss, nll = likelihood.losses(
            padded([step.inputs for step in steps], pad, device),
            padded([step.outputs for step in steps], pad, device),
            self.cfg.label_smoothing,
        )
        if not (facts := sample.get("facts")):
            return generation_loss, {"nll_loss": nll.item()}

        logits = likelihood.model.classify_facts(facts["sentences"], facts["facts"]).float()
        fact_loss = F.cross_entropy(logits, facts["labels"], reduction="sum")
        weight = self.cfg.generation_weight
        return weight * generation_loss + (1 - weight) * fact_loss, {
            "nll_loss": nll.item(),
            "generation_loss": generation_loss.item(),
            "fact_loss": fact_loss.item(),
            "facts": len(logits),
            "facts_right": (logits.argmax(dim=1) == facts["labels"]).sum().item(),
        }

    def targets(self, sample: dict[str, Any]) -> list[Target]:
        pad, bos = self.padding_idx, self.task.target_dictionary.bos()
        inputs, outputs = sample["net_input"]["prev_output_tokens"], sample["target"]
        return [
            Target.parse(
                [token for token in output if token != pad],
                next(token for token in read if token != pad),
                self.separator,
                bos,
            )
            for read, output in zip(inputs.tolist(), outputs.tolist(), strict=True)
        ]

    def choose_orders(self, likelihood: Likelihood, targets: list[Target]) -> list[Order]:
        rule = str(self.cfg.pit_order)
        if rule == "given" or all(target.size == 1 for target in targets):
            return [target.given for target in targets]
        if rule == "random":
            # fairseq seeds torch from the update number, so a resumed run draws the same orders.
            return [tuple(torch.randperm(target.size).tolist()) for target in targets]
        with torch.no_grad(), utils.model_eval(likelihood.model):
            search = OrderSearch(
                likelihood.scorer(), targets, likelihood.token_budget(), dearest=rule == "max"
            )
            return search.run(self.cfg.pit_exact_limit)

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, float]]) -> None:
        def total(key: str) -> float:
            # A plain float: meters go into checkpoints, and workers' sums arrive as tensors.
            return float(sum(log.get(key, 0) for log in logging_outputs))

        def log_mean(name: str, key: str, count: str, scale: float = 1 / math.log(2)) -> None:
            if total(count):
                metrics.log_scalar(name, scale * total(key) / total(count), total(count), round=3)

        log_mean("loss", "loss", "sample_size")
        log_mean("nll_loss", "nll_loss", "ntokens")
        metrics.log_derived("ppl", lambda meters: utils.get_perplexity(meters["nll_loss"].avg))
        log_mean("pit_reordered", "reordered", "nsentences", scale=100)
        metrics.log_scalar_sum("pit_bounded", total("bounded"), round=0)
        if total("facts"):
            log_mean("generation_loss", "generation_loss", "ntokens")
            log_mean("fact_loss", "fact_loss", "facts")
            log_mean("fact_accuracy", "facts_right", "facts", scale=100)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True
