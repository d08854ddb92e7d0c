"""The part of `prepare` for corpora of whole documents."""

import argparse

from ..corpora.deletion import prepared
from ..corpora.deletion.newsdiscourse import read_newsdiscourse
from ..corpora.deletion.newsela import read_newsela
from ..corpora.deletion.onestopenglish import read_onestopenglish
from ..corpora.deletion.pairs import read_document_pairs
from ..corpora.deletion.swipe import read_swipe
from ..corpora.deletion.wiki_auto import read_wiki_auto
from ..errors import InputError

_UNLABELLED = {
    "documents": read_document_pairs,
    "newsela": read_newsela,
    "onestopenglish": read_onestopenglish,
}
_LABELLED = {
    "swipe": (read_swipe, "derived from people's labels of edits"),
    "wiki-auto": (read_wiki_auto, "automatic, by Wiki-Auto's alignment"),
    "newsdiscourse": (read_newsdiscourse, "by the corpus's annotators"),
}
CORPORA = (*_UNLABELLED, *_LABELLED)


def run(args: argparse.Namespace) -> None:
    from ..corpora.deletion.alignment import label_by_alignment

    if args.folds and args.valid_size:
        raise InputError("give either --folds or --valid-size")
    if args.corpus in _UNLABELLED:
        documents = list(label_by_alignment(_UNLABELLED[args.corpus](args.inputs)))
        labels = "automatic, by CATS alignment"
    else:
        read, labels = _LABELLED[args.corpus]
        documents = list(read(args.inputs))
    if args.valid_size:
        documents = prepared.with_validation(documents, args.valid_size, args.seed)
    if args.folds:
        documents = prepared.in_folds(documents, args.folds, args.seed)

    for name, subset in prepared.write_documents(documents, args.out, labels).items():
        sentences = sum(len(document.sentences) for document in subset)
        deleted = sum(sum(document.deleted) for document in subset)
        share = f", {deleted / sentences:.1%} deleted" if subset[0].deleted else ""
        print(f"{name}: {len(subset):,} documents, {sentences:,} sentences{share}")
    print(f"labels: {labels}")
