"""An extractor for openie.sh: a sentence a line in, a tab-separated row for each triple out.

Run it with the Python of an environment that has triplet-extract. That is GPL, so it is no
dependency of this project.
"""

import sys

from triplet_extract import OpenIEExtractor

extractor = OpenIEExtractor()
for sentence in map(str.strip, sys.stdin):
    for triple in extractor.extract_triplet_objects(sentence):
        print(sentence, triple.confidence, triple.relation, triple.subject, triple.object, sep="\t")
