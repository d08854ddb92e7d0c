"""Sentences parsed by spaCy, as JSON Lines, for the guard's parser to learn from."""

import argparse
import csv
import json
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from fairseq_splitrephrase.corpora.archives import members
from fairseq_splitrephrase.corpora.desse import read_desse
from fairseq_splitrephrase.corpora.wikisplit import read_wikisplit
from fairseq_splitrephrase.text.sentences import split_sentences
from fairseq_splitrephrase.text.syntax.tokens import tokens_of
from fairseq_splitrephrase.text.syntax.tree import Analysis
from fairseq_splitrephrase.text.tokenisation import detokenise

MAX_CHARACTERS = 420


def sentences(args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    """Each sentence with the name of its corpus."""
    for example in read_wikisplit([args.wikisplit]):
        if example.split != "test":
            yield detokenise(example.source), "wikisplit"
    for example in read_desse([args.desse]):
        yield example.source, "desse"
    for member in members([args.wiki_auto], "wikiauto_sents_valid.csv"):
        for row in csv.DictReader(member.lines()):
            yield row["complex"], "wiki-auto"
    # Every second article is left for benchmarks/faithfulness.py, at both reading levels.
    articles = members([args.onestopenglish], "*-adv.txt", "*-ele.txt")
    texts = {Path(member.name).name: list(member.lines()) for member in articles}
    titles = {name[:-8] for name in sorted(n for n in texts if n.endswith("-adv.txt"))[::2]}
    for name, paragraphs in texts.items():
        for paragraph in paragraphs if name[:-8] in titles else ():
            yield from ((sentence, "onestopenglish") for sentence in split_sentences(paragraph))


def on_our_tokens(doc: Doc) -> list[Analysis] | None:
    """Where spaCy has several tokens for one of ours, the highest in its tree stands for it."""
    tokens = tokens_of(doc.text)
    owners = {c: place for place, t in enumerate(tokens) for c in range(t.start, t.end)}
    analyses = []
    for place, token in enumerate(tokens):
        theirs = doc.char_span(token.start, token.end, alignment_mode="expand").root
        head, relation = owners[theirs.head.idx], theirs.dep_
        if owners[theirs.idx] != place:
            head, relation = owners[theirs.idx], "dep"
        analyses.append(Analysis(theirs.tag_, head, relation, theirs.ent_type_ == "PERSON"))
    has_one_root = sum(analysis.head == place for place, analysis in enumerate(analyses)) == 1
    return analyses if has_one_root else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("wikisplit", "desse", "wiki_auto", "onestopenglish", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--teacher", default="en_core_web_md")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()

    corpora = {" ".join(text.split()): corpus for text, corpus in sentences(args)}
    texts = [text for text in corpora if 0 < len(text) <= MAX_CHARACTERS]
    teacher = spacy.load(args.teacher, exclude=["lemmatizer", "attribute_ruler"])
    with args.out.open("w", encoding="utf-8") as out:
        for doc in teacher.pipe(texts, batch_size=128, n_process=args.workers):
            if analyses := on_our_tokens(doc):
                print(json.dumps([corpora[doc.text], doc.text, analyses]), file=out)


if __name__ == "__main__":
    main()
