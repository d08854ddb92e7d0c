"""Sentences in, a model's splits out: subwords, batches and decoding."""

import ctypes
import sys
from collections.abc import Iterator, Sequence

import torch
from fairseq.sequence_generator import SequenceGenerator

from ..models.batches import batches_by_length
from ..models.engine import Engine
from ..search.interface import padded
from .folders import ModelFolder

MAX_SOURCE_TOKENS = 256
SHORTLIST = 4000
_BATCH_SENTENCES = 32
_BATCH_TOKENS = 2048

Split = list[str]


class Proposer:
    def __init__(self, folder: ModelFolder, *, exact: bool = False) -> None:
        """`exact` keeps float32 and the whole vocabulary, as fairseq's own generator does."""
        self.rephrases = folder.rephrases
        self._subwords = folder.subwords
        self._engine = Engine(folder.model, 0 if exact else SHORTLIST, int8=not exact)
        self._dictionary = self._engine.dictionary
        self._max_tokens = min(MAX_SOURCE_TOKENS, folder.model.encoder.max_positions())

    def reason_to_keep(self, sentence: str) -> str:
        """Why the model cannot take the sentence, or ''."""
        # No subword is this long, so a huge line is turned away without being encoded whole.
        ids = self._ids([sentence[: 200 * self._max_tokens]])
        if len(ids) > self._max_tokens:
            return f"over the limit of {self._max_tokens} subwords"
        if self._dictionary.unk() in ids:
            return "a character is not in the model's vocabulary"
        return ""

    def propose(self, sentences: Sequence[str], beam: int = 1) -> list[list[Split]]:
        """For each sentence, the model's splits, best first. Those that never end are left out."""
        sources = [self._ids([sentence]) for sentence in sentences]
        splits: list[list[Split]] = [[] for _ in sources]
        for batch in _batches(sources, beam):
            chosen = [sources[index] for index in batch]
            limits = [min(3 * len(source) + 20, self._engine.longest) for source in chosen]
            if beam > 1:
                outputs = self._beam_search(chosen, max(limits), beam)
            else:
                outputs = [[f.tokens] for f in self._engine.decode(chosen, limits)]
            for index, group, limit in zip(batch, outputs, limits, strict=True):
                splits[index] = [self._split(tokens) for tokens in group if len(tokens) <= limit]
        return splits

    def choose(self, sentences: Sequence[str], options: Sequence[list[Split]]) -> list[Split]:
        """For each sentence, the option that the model prefers."""
        chosen = [each[0] for each in options]
        open_ = [index for index, each in enumerate(options) if len(each) > 1]
        sources = [self._ids([sentences[index]]) for index in open_]
        for batch in _batches(sources):
            indices = [open_[place] for place in batch]
            outputs = [[self._output(split) for split in options[index]] for index in indices]
            winners = self._engine.choose([sources[place] for place in batch], outputs)
            for index, winner in zip(indices, winners, strict=True):
                chosen[index] = options[index][winner]
        return chosen

    def _ids(self, sentences: Sequence[str]) -> list[int]:
        pieces = self._subwords.encode_sentences(sentences)
        return [*map(self._dictionary.index, pieces), self._dictionary.eos()]

    def _output(self, split: Split) -> list[int]:
        return [*self._ids(split)[:-1][: self._engine.longest], self._dictionary.eos()]

    @torch.inference_mode()
    def _beam_search(
        self, sources: list[list[int]], limit: int, beam: int
    ) -> list[list[list[int]]]:
        model = self._engine.model
        generator = SequenceGenerator([model], self._dictionary, beam, max_len_b=limit)
        tokens = padded(sources, self._dictionary.pad(), self._engine.device)
        lengths = torch.tensor(list(map(len, sources)), device=tokens.device)
        found = generator.generate(
            [model], {"net_input": {"src_tokens": tokens, "src_lengths": lengths}}
        )
        return [[hypothesis["tokens"].tolist() for hypothesis in group] for group in found]

    def _split(self, tokens: list[int]) -> Split:
        pieces = [self._dictionary[token] for token in tokens if token >= self._dictionary.nspecial]
        return [" ".join(each.split()) for each in self._subwords.decode_sentences(pieces)]


def _batches(sources: list[list[int]], beam: int = 1) -> Iterator[list[int]]:
    """Returns free memory between batches, so that a lone sentence never waits for that."""
    for place, batch in enumerate(
        batches_by_length(sources, _BATCH_TOKENS / beam, _BATCH_SENTENCES)
    ):
        # oneDNN keeps a small record for each shape, and these pin the large blocks around them.
        if place and sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)
        yield batch
