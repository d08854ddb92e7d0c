"""The `split_rephrase` task: translation, plus facts, validation BLEU and fast decoding."""

import logging
from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

from fairseq import utils
from fairseq.logging import metrics
from fairseq.tasks import FairseqTask, register_task
from fairseq.tasks.translation import TranslationConfig, TranslationTask
from omegaconf import II
from torch import Tensor

from ..criterions.pit import PitCriterion
from ..data.bpe import FolderBpe, FolderBpeConfig
from ..data.facts import Facts
from ..data.named_split import NamedSplit
from ..errors import InputError
from ..metrics.outputs import read_references
from ..metrics.splitting import sentence_bleu
from ..models.copy_model import CopyModel
from ..models.separator import separator_index
from ..text.files import parse_json
from ..text.segments import marked_sentences
from ..text.subwords import find_subwords
from .generator import DraftingGenerator

logger = logging.getLogger(__name__)


@dataclass
class SplitRephraseConfig(TranslationConfig):
    fact_data: str = field(
        default="",
        metadata={"help": "folders of facts, separated by colons; turns fact-aware encoding on"},
    )
    eval_bleu: bool = field(
        default=False,
        metadata={"help": "validate by multi-reference sentence BLEU (`bleu`) and `split_rate`"},
    )
    eval_bleu_args: str = field(
        default='{"beam": 1}', metadata={"help": "generation options for --eval-bleu, as JSON"}
    )
    draft: bool = field(
        default=False,
        metadata={
            "help": "with --beam 1: the same output, in fewer passes, by drafts of the source"
        },
    )
    shortlist: int = field(
        default=0,
        metadata={"help": "with --draft: score only the first N symbols and the source's own"},
    )
    int8: bool = field(default=False, metadata={"help": "with --draft: int8 products on the CPU"})
    post_process: Optional[str] = II("common_eval.post_process")  # noqa: UP045 (for fairseq)


@register_task("split_rephrase", dataclass=SplitRephraseConfig)
class SplitRephraseTask(TranslationTask):
    cfg: SplitRephraseConfig

    def __init__(self, cfg: SplitRephraseConfig, src_dict: Any, tgt_dict: Any) -> None:
        super().__init__(cfg, src_dict, tgt_dict)
        separator_index(tgt_dict)
        self.folder = Path(utils.split_paths(cfg.data)[0])
        self.subwords = find_subwords(self.folder)
        self.facts: dict[str, Facts] = {}
        self._references: dict[str, list[list[list[str]]]] = {}

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        super().load_dataset(split, *args, **kwargs)
        dataset = self.datasets[split] = NamedSplit(self.datasets[split], split)
        if self.cfg.fact_data and split not in self.facts:
            self.load_facts("train" if split == self.cfg.train_subset else split, split)
        path = self.folder / f"{split}.references"
        if self.cfg.eval_bleu and path.is_file():
            self._references[split] = read_references(path)
            if len(self._references[split]) != len(dataset):
                raise InputError(f"{path} does not have one line for each of {len(dataset)} inputs")

    def load_facts(self, fact_split: str, split: str) -> Facts:
        folders = [Path(folder) for folder in utils.split_paths(self.cfg.fact_data)]
        longest = self.cfg.max_source_positions - 1
        self.facts[split] = Facts(folders, fact_split, self.src_dict, longest)
        logger.info("%s: %d facts", split, len(self.facts[split]))
        return self.facts[split]

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        # TranslationTask's own adds only its corpus BLEU.
        model = FairseqTask.build_model(self, cfg, from_checkpoint)
        if self.cfg.fact_data:
            if not isinstance(model, CopyModel):
                raise InputError("--fact-data needs a copy_* architecture")
            model.add_fact_head()
        if self.cfg.eval_bleu:
            options = parse_json(self.cfg.eval_bleu_args, "--eval-bleu-args")
            self._generator = super().build_generator([model], Namespace(**options))
        return model

    def build_criterion(self, *args: Any, **kwargs: Any) -> Any:
        criterion = super().build_criterion(*args, **kwargs)
        if self.cfg.fact_data and not isinstance(criterion, PitCriterion):
            raise InputError(
                "--fact-data needs --criterion split_rephrase_pit; "
                "add --pit-order given to train with facts but without PIT"
            )
        return criterion

    def build_generator(self, models: list[Any], args: Any, **kwargs: Any) -> Any:
        if self.cfg.draft:
            return DraftingGenerator(models, args, self.cfg.shortlist, int8=self.cfg.int8)
        if self.cfg.shortlist or self.cfg.int8:
            raise InputError("--shortlist and --int8 need --draft")
        return super().build_generator(models, args, **kwargs)

    def build_bpe(self, args: Any) -> Any:
        """The data folder's own subword model, unless --bpe or --post-process does its job."""
        bpe = super().build_bpe(args)
        if bpe is None and self.subwords and not self.cfg.post_process:
            return FolderBpe(FolderBpeConfig(subwords=str(self.folder)))
        return bpe

    def train_step(
        self,
        sample: dict[str, Any],
        model: Any,
        criterion: Any,
        optimizer: Any,
        update_num: int,
        ignore_grad: bool = False,
    ) -> Any:
        sample = self._with_facts(sample, update_num)
        return super().train_step(sample, model, criterion, optimizer, update_num, ignore_grad)

    def valid_step(self, sample: dict[str, Any], model: Any, criterion: Any) -> Any:
        loss, size, log = FairseqTask.valid_step(self, self._with_facts(sample), model, criterion)
        if self.cfg.eval_bleu:
            log |= self._score_generation(sample, model)
        return loss, size, log

    def reduce_metrics(self, logging_outputs: list[dict[str, Any]], criterion: Any) -> None:
        FairseqTask.reduce_metrics(self, logging_outputs, criterion)
        if count := float(sum(log.get("generated", 0) for log in logging_outputs)):
            for key in ("bleu", "split_rate"):
                total = float(sum(log.get(key, 0) for log in logging_outputs))
                metrics.log_scalar(key, total / count, count, round=2)

    def _with_facts(self, sample: dict[str, Any], update: int = 0) -> dict[str, Any]:
        """Adds as many facts as there are pairs. A resumed run draws the same ones."""
        facts = self.facts.get(sample["split"])
        if not facts:
            return sample
        batch = facts.draw(len(sample["id"]), seed=[update, int(sample["id"][0])])
        return {**sample, "facts": {k: t.to(sample["target"].device) for k, t in batch.items()}}

    def _score_generation(self, sample: dict[str, Any], model: Any) -> dict[str, float]:
        found = self.inference_step(self._generator, [model], sample)
        outputs = [self._sentences(hypotheses[0]["tokens"]) for hypotheses in found]
        if known := self._references.get(sample["split"]):
            references = [known[index] for index in sample["id"].tolist()]
        else:
            references = [
                [self._sentences(target, is_reference=True)] for target in sample["target"]
            ]
        if self.cfg.eval_bleu_print_samples:
            logger.info("example output: %s; a reference: %s", outputs[0], references[0][0])
        return {
            "bleu": sum(bleu.score for bleu in map(sentence_bleu, outputs, references)),
            "split_rate": 100 * sum(len(output) > 1 for output in outputs),
            "generated": len(outputs),
        }

    def _sentences(self, tokens: Tensor, *, is_reference: bool = False) -> list[str]:
        # Escaping keeps a reference's unknown word from matching an output's.
        pieces = self.tgt_dict.string(
            utils.strip_pad(tokens, self.tgt_dict.pad()).cpu(),
            None if self.subwords else self.cfg.eval_bleu_remove_bpe,
            escape_unk=is_reference,
        )
        if self.subwords:
            return self.subwords.decode_sentences(pieces.split())
        if "▁" in pieces or "Ġ" in pieces or "@@ " in pieces:
            raise InputError(
                f"--eval-bleu cannot join subwords: {self.folder} has no subword model. Use the "
                "prepared folder as fairseq-preprocess's --destdir, or give --eval-bleu-remove-bpe"
            )
        return marked_sentences(pieces)
