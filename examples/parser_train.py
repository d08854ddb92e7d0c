"""Trains the guard's parser on the output of parser_labels.py. Resumes after each epoch."""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import Tensor

from fairseq_splitrephrase.models.parser import Labels, Parser
from fairseq_splitrephrase.text.syntax.features import features_of
from fairseq_splitrephrase.text.syntax.tokens import tokens_of
from fairseq_splitrephrase.text.syntax.tree import Analysis

BATCH_TOKENS = 900
MIN_COUNT = 6
WORD_DROPOUT = 0.1
VALIDATION_SENTENCES = 1000
NEWS = "onestopenglish"  # the only news, so it is read twice

Sentence = tuple[str, list[Analysis]]


def collect_labels(sentences: list[Sentence]) -> Labels:
    counts = Counter(f for text, _ in sentences for t in tokens_of(text) for f in features_of(t))
    analyses = [analysis for _, each in sentences for analysis in each]
    return Labels(
        sorted(feature for feature, count in counts.items() if count >= MIN_COUNT),
        sorted({analysis.tag for analysis in analyses}),
        sorted({analysis.relation for analysis in analyses}),
    )


def as_tensor(parser: Parser, text: str, analyses: list[Analysis]) -> Tensor:
    """T x (4 + F): tag, head, relation, is_person, and the features."""
    tags, relations = parser.labels.tags, parser.labels.relations
    gold = [(tags.index(a.tag), a.head, relations.index(a.relation), a.is_person) for a in analyses]
    return torch.cat([torch.tensor(gold), parser.feature_rows(tokens_of(text))], dim=1)


def batches(sentences: list[Tensor], seed: int) -> list[Tensor]:
    """The sentences of a batch have one length, so that the LSTM reads no padding."""
    rng, by_length = random.Random(seed), defaultdict(list)
    for sentence in rng.sample(sentences, len(sentences)):
        by_length[len(sentence)].append(sentence)
    found = [b for n, s in by_length.items() for b in torch.stack(s).split(BATCH_TOKENS // n)]
    return rng.sample(found, len(found))


def loss_of(parser: Parser, batch: Tensor) -> Tensor:
    tags, heads, relations, is_person = batch[..., :4].unbind(2)
    features = batch[..., 4:].clone()
    features[..., 0] *= torch.rand(heads.shape) > WORD_DROPOUT
    scores = parser(features)
    predicted = (scores.tags, scores.arcs, parser.relations(scores.states, heads))
    loss = F.binary_cross_entropy_with_logits(scores.is_person, is_person.float(), reduction="sum")
    for logits, gold in zip(predicted, (tags, heads, relations), strict=True):
        loss = loss + F.cross_entropy(logits.flatten(0, 1), gold.flatten(), reduction="sum")
    return loss / BATCH_TOKENS


def agreement(parser: Parser, sentences: list[Sentence]) -> str:
    """With the teacher, on words that are not punctuation."""
    rows = []
    for text, analyses in sentences:
        for node, gold in zip(parser.parse(text).nodes, analyses, strict=True):
            if gold.relation != "punct":
                is_attached = (node.head or node).place == gold.head
                is_labelled = is_attached and node.relation == gold.relation
                rows.append((node.tag == gold.tag, is_attached, is_labelled))
    return "tags {:.1%}, heads {:.1%}, heads and relations {:.1%}".format(
        *torch.tensor(rows).float().mean(dim=0)
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("labels", type=Path)
    options.add_argument("out", type=Path)
    options.add_argument("--epochs", type=int, default=4)
    args = options.parse_args()
    torch.manual_seed(1)

    rows = [json.loads(line) for line in args.labels.read_text("utf-8").splitlines()]
    random.Random(1).shuffle(rows)
    sentences = [(text, [Analysis(*a) for a in analyses]) for _, text, analyses in rows]
    parser = Parser(collect_labels(sentences), dropout=0.1)
    torch.nn.init.normal_(parser.embeddings.weight.data[1:], std=0.2)
    training = []
    for (corpus, *_), sentence in list(zip(rows, sentences, strict=True))[VALIDATION_SENTENCES:]:
        training += [as_tensor(parser, *sentence)] * (2 if corpus == NEWS else 1)

    optimiser = torch.optim.Adam(parser.parameters(), betas=(0.9, 0.95), fused=True)
    steps = args.epochs * len(batches(training, 0))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, steps, pct_start=0.03, anneal_strategy="linear", cycle_momentum=False
    )
    state, parts, first_epoch = args.out.with_suffix(".state"), (parser, optimiser, schedule), 0
    if state.exists():
        first_epoch, *saved = torch.load(state)
        for part, values in zip(parts, saved, strict=True):
            part.load_state_dict(values)
    for epoch in range(first_epoch, args.epochs):
        parser.train()
        for batch in batches(training, epoch):
            optimiser.zero_grad()
            loss_of(parser, batch).backward()
            torch.nn.utils.clip_grad_norm_(parser.parameters(), 2.0)
            optimiser.step()
            schedule.step()
        torch.save([epoch + 1, *(part.state_dict() for part in parts)], state)
        parser.eval().save(args.out)
        print(f"epoch {epoch + 1} of {args.epochs}", flush=True)
    print(agreement(parser.eval(), sentences[:VALIDATION_SENTENCES]))


if __name__ == "__main__":
    main()
