"""The metrics of split-and-rephrase. Separators are never counted as tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import sacrebleu
from sacrebleu.metrics.bleu import BLEU, BLEUScore

from .sari import sentence_sari

Sentences = Sequence[str]

SIGNATURE = (
    "tok:none|case:mixed|smooth:none|eff:no|sari:lasertagger|exact:lowercase"
    f"|sacrebleu:{sacrebleu.__version__}"
)
_BLEU = BLEU(tokenize="none", smooth_method="none", effective_order=False, force=True)


@dataclass(frozen=True)
class SplittingScores:
    """All but the two lengths run from 0 to 100."""

    sentence_bleu: float
    corpus_bleu: float
    sari: float
    exact: float
    exact_any_order: float
    sentences_per_input: float
    tokens_per_sentence: float
    split_rate: float
    signature: str = SIGNATURE


def sentence_bleu(hypothesis: Sentences, references: Sequence[Sentences]) -> BLEUScore:
    # A corpus of one: sentence_score logs a warning on each call without effective order.
    return _BLEU.corpus_score([" ".join(hypothesis)], [[" ".join(each)] for each in references])


def score_splits(
    sources: Sequence[str],
    hypotheses: Sequence[Sentences],
    references: Sequence[Sequence[Sentences]],
) -> SplittingScores:
    """One hypothesis for each source, against all the references of that source."""
    bleus, saris, exact, exact_any_order = [], [], [], []
    for source, hypothesis, options in zip(sources, hypotheses, references, strict=True):
        bleus.append(sentence_bleu(hypothesis, options))
        saris.append(sentence_sari(source, " ".join(hypothesis), [" ".join(o) for o in options]))
        exact.append(_words(hypothesis) in map(_words, options))
        exact_any_order.append(exact[-1] or _unordered(hypothesis) in map(_unordered, options))

    pooled = BLEU.compute_bleu(
        correct=[sum(counts) for counts in zip(*(bleu.counts for bleu in bleus), strict=True)],
        total=[sum(totals) for totals in zip(*(bleu.totals for bleu in bleus), strict=True)],
        sys_len=sum(bleu.sys_len for bleu in bleus),
        ref_len=sum(bleu.ref_len for bleu in bleus),
    )
    sentences = sum(map(len, hypotheses))
    return SplittingScores(
        sentence_bleu=fmean(bleu.score for bleu in bleus),
        corpus_bleu=pooled.score,
        sari=fmean(saris),
        exact=100 * fmean(exact),
        exact_any_order=100 * fmean(exact_any_order),
        sentences_per_input=sentences / len(hypotheses),
        tokens_per_sentence=pooled.sys_len / max(sentences, 1),
        split_rate=100 * fmean(len(hypothesis) > 1 for hypothesis in hypotheses),
    )


def split_in_half(source: str) -> list[str]:
    """The paper's SplitHalf baseline."""
    words = source.split()
    middle = len(words) // 2
    return [" ".join([*words[:middle], "."]), " ".join(words[middle:])]


def _words(sentences: Sentences) -> list[str]:
    return " ".join(sentences).lower().split()


def _unordered(sentences: Sentences) -> list[list[str]]:
    return sorted(_words([sentence]) for sentence in sentences)
