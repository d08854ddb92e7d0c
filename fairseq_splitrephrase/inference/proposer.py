"""Sentences in, a model's splits out: subwords, batches and decoding."""

from collections.abc import Iterator, Sequence

import torch
from fairseq.sequence_generator import SequenceGenerator

from ..models.engine import Engine
from ..search.interface import padded
from .folders import ModelFolder

MAX_SOURCE_TOKENS = 256
SHORTLIST = 6000
_BATCH_SENTENCES = 32
_BATCH_TOKENS = 2048

Split = list[str]
Hint = tuple[str, str]  # a first sentence, and how the second starts


class Proposer:
    def __init__(self, folder: ModelFolder, beam: int = 1, *, exact: bool = False) -> None:
        """`exact` keeps float32 and the whole vocabulary, as fairseq's own generator does."""
        self._subwords, self._beam = folder.subwords, beam
        self._engine = Engine(folder.model, 0 if exact else SHORTLIST, int8=not exact)
        self._dictionary = self._engine.dictionary
        self._max_tokens = min(MAX_SOURCE_TOKENS, folder.model.encoder.max_positions())

    def reason_to_keep(self, sentence: str) -> str:
        """Why the model cannot take the sentence, or ''."""
        # No subword is this long, so a huge line is turned away without being encoded whole.
        ids = self._ids([sentence[: 200 * self._max_tokens]])
        if len(ids) >= self._max_tokens:
            return f"over the limit of {self._max_tokens} subwords"
        if self._dictionary.unk() in ids:
            return "a character is not in the model's vocabulary"
        return ""

    def propose(self, sentences: Sequence[str]) -> list[list[Split]]:
        """For each sentence, the model's splits, best first. Those that never end are left out."""
        return self._decode(sentences, [[] for _ in sentences], self._beam)

    def complete(self, sentences: Sequence[str], hints: Sequence[Hint]) -> list[list[Split]]:
        """As `propose`, with one split for each sentence, which starts as its hint does."""
        return self._decode(sentences, list(map(self._ids, hints)), beam=1)

    def _ids(self, sentences: Sequence[str]) -> list[int]:
        return list(map(self._dictionary.index, self._subwords.encode_sentences(sentences)))

    def _decode(
        self, sentences: Sequence[str], prefixes: list[list[int]], beam: int
    ) -> list[list[Split]]:
        sources = [[*self._ids([sentence]), self._dictionary.eos()] for sentence in sentences]
        splits: list[list[Split]] = [[] for _ in sources]
        for batch in _batches_by_length(sources, beam):
            chosen = [sources[index] for index in batch]
            limits = [min(3 * len(source) + 20, self._engine.longest) for source in chosen]
            if beam > 1:
                outputs = self._beam_search(chosen, max(limits))
            else:
                found = self._engine.decode(chosen, limits, [prefixes[index] for index in batch])
                outputs = [[hypothesis.tokens] for hypothesis in found]
            for index, group, limit in zip(batch, outputs, limits, strict=True):
                splits[index] = [self._split(tokens) for tokens in group if len(tokens) <= limit]
        return splits

    @torch.inference_mode()
    def _beam_search(self, sources: list[list[int]], limit: int) -> list[list[list[int]]]:
        model = self._engine.model
        generator = SequenceGenerator([model], self._dictionary, self._beam, max_len_b=limit)
        tokens = padded(sources, self._dictionary.pad(), self._engine.device)
        lengths = torch.tensor(list(map(len, sources)), device=tokens.device)
        found = generator.generate(
            [model], {"net_input": {"src_tokens": tokens, "src_lengths": lengths}}
        )
        return [[hypothesis["tokens"].tolist() for hypothesis in group] for group in found]

    def _split(self, tokens: list[int]) -> Split:
        pieces = [self._dictionary[token] for token in tokens if token >= self._dictionary.nspecial]
        return [" ".join(each.split()) for each in self._subwords.decode_sentences(pieces)]


def _batches_by_length(sources: list[list[int]], rows_each: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(sources)), key=lambda index: len(sources[index])):
        rows = (len(batch) + 1) * rows_each
        if batch and (len(batch) == _BATCH_SENTENCES or rows * len(sources[index]) > _BATCH_TOKENS):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
