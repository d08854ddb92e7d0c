"""How many long news sentences are split, and how many new sentences their source entails.

Usage: python benchmarks/faithfulness.py ONESTOPENGLISH [--model NAME|DIR]
ONESTOPENGLISH is the corpus's folder or archive. The judge is facebook/bart-large-mnli. The guard's
rules and parser were made with the articles at even places (--half dev). The others measure them.
"""

import argparse
import random
import re
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from fairseq_splitrephrase import Splitter
from fairseq_splitrephrase.corpora.archives import members
from fairseq_splitrephrase.text.sentences import split_sentences
from fairseq_splitrephrase.text.words import word_count

JUDGE = "facebook/bart-large-mnli"
MIN_WORDS = 25
# The sentence splitter leaves a quotation whole, however many sentences it has.
INNER_BOUNDARY = re.compile(r"[a-z]{3}[.!?]”? “?[A-Z]")


def long_sentences(corpus: Path, half: str) -> list[str]:
    articles = {member.name: list(member.lines()) for member in members([corpus], "*-adv.txt")}
    return [
        " ".join(sentence.split())
        for name in sorted(articles)[half == "test" :: 2]
        for paragraph in articles[name]
        for sentence in split_sentences(paragraph)
        if word_count(sentence) >= MIN_WORDS and not INNER_BOUNDARY.search(sentence)
    ]


def cut_at_and(sentence: str) -> list[str]:
    first, _, second = sentence.partition(", and ")
    return [first + ".", second[0].upper() + second[1:]] if second else [sentence]


@torch.inference_mode()
def entailed(pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    judge = AutoModelForSequenceClassification.from_pretrained(JUDGE).eval()
    ordered = sorted(pairs, key=lambda pair: (len("".join(pair)), pair))
    found = set()
    for start in range(0, len(ordered), 8):
        batch = ordered[start : start + 8]
        premises, hypotheses = map(list, zip(*batch, strict=True))
        logits = judge(**tokenizer(premises, hypotheses, padding=True, return_tensors="pt")).logits
        verdicts = logits.argmax(dim=1) == judge.config.label2id["entailment"]
        found |= {pair for pair, verdict in zip(batch, verdicts, strict=True) if verdict}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--half", choices=("dev", "test"), default="test")
    parser.add_argument("--sentences", type=int, default=200)
    args = parser.parse_args()
    sources = random.Random(1).sample(long_sentences(args.corpus, args.half), args.sentences)

    outputs = {"cut at ', and'": list(map(cut_at_and, sources))}
    for name, guard in (("model, no guard", False), ("model with the guard", True)):
        records = (
            Splitter.load(args.model, guard=guard).split("\n".join(sources), lines=True).records
        )
        outputs[name] = [record.sentences for record in records]
    pairs = {
        name: [
            (s, new) for s, split in zip(sources, splits, strict=True) if split[1:] for new in split
        ]
        for name, splits in outputs.items()
    }
    good = entailed({pair for each in pairs.values() for pair in each})
    for name, splits in outputs.items():
        right = sum(pair in good for pair in pairs[name])
        print(
            f"{name:22} split {sum(len(split) > 1 for split in splits):4} of {len(sources)}; "
            f"entailed {right:4} of {len(pairs[name]):4} ({right / max(len(pairs[name]), 1):.1%})"
        )
    for source, new in pairs["model with the guard"]:
        if (source, new) not in good:
            print(f"\nnot entailed: {new}\n          by: {source}")


if __name__ == "__main__":
    main()
