"""Sentences with true and corrupted facts, from `prepare` and fairseq-preprocess."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fairseq.data import Dictionary, data_utils
from torch import Tensor

from ..corpora.prepared import FACT_SIDES
from ..corpora.records import CORRUPTIONS, TRUE
from ..errors import InputError
from ..text.files import read_lines


class Facts:
    """One split of one or more fact folders. Each true fact is followed by its corruption."""

    def __init__(
        self, folders: Sequence[Path], split: str, dictionary: Dictionary, max_tokens: int
    ) -> None:
        self._pad = dictionary.pad()
        self._rows: list[tuple[Any, Any, int]] = []  # sentences, facts, and a place in both
        self.labels: list[str] = []
        for folder in folders:
            if split == "train" or (folder / f"{split}.label").is_file():
                self._add(folder, split, dictionary, max_tokens)

    def __len__(self) -> int:
        return len(self.labels)

    def draw(self, count: int, seed: Sequence[int]) -> dict[str, Tensor]:
        """A random batch of true facts and their corruptions, decided by `seed` alone."""
        rng = np.random.default_rng(seed)
        couples = rng.integers(len(self) // 2, size=(count + 1) // 2)
        indices = [index for couple in couples for index in (2 * couple, 2 * couple + 1)]
        if count % 2:
            indices.pop(-1 - rng.integers(2))
        return self.batch(indices)

    def batch(self, indices: Sequence[int]) -> dict[str, Tensor]:
        rows = [self._rows[index] for index in indices]
        return {
            "sentences": data_utils.collate_tokens([s[place] for s, _, place in rows], self._pad),
            "facts": data_utils.collate_tokens([f[place] for _, f, place in rows], self._pad),
            "labels": torch.tensor([int(self.labels[index] == TRUE) for index in indices]),
        }

    def _add(self, folder: Path, split: str, dictionary: Dictionary, max_tokens: int) -> None:
        stem = folder / f"{split}.{'-'.join(FACT_SIDES)}"
        sentences, facts = (
            data_utils.load_indexed_dataset(f"{stem}.{side}", dictionary) for side in FACT_SIDES
        )
        if sentences is None or facts is None:
            raise InputError(
                f"{stem}.* is missing; run `split-rephrase prepare webnlg` (or rnnlg), then the "
                "fairseq-preprocess command that it prints"
            )
        if Dictionary.load(str(folder / f"dict.{FACT_SIDES[0]}.txt")) != dictionary:
            raise InputError(
                f"{folder} has a different dictionary from the sentence pairs; "
                "prepare the facts with the pairs' folder as --subwords"
            )
        if sentences.sizes.max() > max_tokens:
            line = sentences.sizes.argmax() + 1
            raise InputError(f"{folder}/{split}.sentence, line {line}: over {max_tokens} tokens")
        path = folder / f"{split}.label"
        labels = [line.strip() for line in read_lines(path)]
        for number, label in enumerate(labels, 1):
            expected = (TRUE,) if number % 2 else CORRUPTIONS
            if label not in expected:
                raise InputError(f"{path}, line {number}: expected {' or '.join(expected)}")
        if len(labels) % 2:
            raise InputError(f"{path}: the last true fact has no corruption after it")
        if not len(sentences) == len(facts) == len(labels):
            raise InputError(
                f"unequal line counts in {folder}: {split} has {len(sentences)} sentences, "
                f"{len(facts)} facts and {len(labels)} labels"
            )
        self._rows += [(sentences, facts, place) for place in range(len(labels))]
        self.labels += labels
