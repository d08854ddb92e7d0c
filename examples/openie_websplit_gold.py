"""Prints the paper's in-domain OpenIE set in oie-benchmark's format: WebSplit's test inputs, each
with the WebNLG triples that it states."""

import argparse
from pathlib import Path

from fairseq_splitrephrase.corpora.webnlg import read_webnlg, with_triples
from fairseq_splitrephrase.corpora.websplit import read_websplit
from fairseq_splitrephrase.text.tokenisation import tokenise

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("websplit", type=Path)
parser.add_argument("webnlg", type=Path)
args = parser.parse_args()

tests = {each.source: each for each in read_websplit([args.websplit]) if each.split == "test"}
for example, triples in with_triples(tests.values(), read_webnlg([args.webnlg])):
    for triple in sorted(triples):
        subject, relation, object_ = (tokenise(part, "websplit") for part in triple)
        print(example.source, relation.split()[-1], relation, subject, object_, sep="\t")
