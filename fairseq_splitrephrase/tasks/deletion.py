"""The `sentence_deletion` and `discourse_profile` tasks: labels for a document's sentences."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import torch
from fairseq import utils
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task
from omegaconf import II, MISSING
from torch import Tensor

from ..corpora.deletion.prepared import read_documents, subset_files
from ..data.document_cache import deleter_dataset, profiler_dataset
from ..errors import InputError
from ..text.deletion.roles import ROLES


@dataclass
class DocumentsConfig(FairseqDataclass):
    data: str = field(
        default=MISSING, metadata={"help": "folders of prepared documents, separated by colons"}
    )
    train_subset: str = II("dataset.train_subset")
    cpu: bool = II("common.cpu")


class _DocumentTask(FairseqTask):
    """The model's options say which frozen vectors to load, so it is built before any dataset."""

    NAME: ClassVar[str]  # also its criterion's
    ARCHITECTURE: ClassVar[str]
    cfg: DocumentsConfig
    source_dictionary = target_dictionary = None

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        self._require("--arch", cfg, self.ARCHITECTURE)
        model = super().build_model(cfg, from_checkpoint)
        self._model_cfg = model.cfg
        return model

    def build_criterion(self, cfg: Any, *args: Any, **kwargs: Any) -> Any:
        self._require("--criterion", cfg, self.NAME)
        return super().build_criterion(cfg, *args, **kwargs)

    def _require(self, option: str, cfg: Any, name: str) -> None:
        if getattr(cfg, "_name", None) != name:
            raise InputError(f"--task {self.NAME} needs {option} {name}")

    def _files(self, subsets: str) -> list[Path]:
        return subset_files(list(map(Path, utils.split_paths(self.cfg.data))), subsets)

    def has_sharded_data(self, split: str) -> bool:
        return False  # fairseq would take the colons for shards, and load again at every epoch


@register_task("sentence_deletion", dataclass=DocumentsConfig)
class SentenceDeletionTask(_DocumentTask):
    NAME, ARCHITECTURE = "sentence_deletion", "sentence_deleter"

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        self.datasets[split] = deleter_dataset(
            self._files(split), self._model_cfg, cpu=self.cfg.cpu
        )


@register_task("discourse_profile", dataclass=DocumentsConfig)
class DiscourseProfileTask(_DocumentTask):
    NAME, ARCHITECTURE = "discourse_profile", "discourse_profiler"

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        self.datasets[split] = profiler_dataset(
            self._files(split), self._model_cfg, cpu=self.cfg.cpu
        )

    def role_shares(self) -> Tensor:
        """How often each role occurs in training."""
        files = self._files(self.cfg.train_subset)
        roles = [r for file in files for each in read_documents(file, "roles") for r in each.roles]
        return torch.tensor([roles.count(role) / len(roles) for role in ROLES])
