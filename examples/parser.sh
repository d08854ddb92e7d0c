#!/usr/bin/env bash
# The guard's parser, taught by spaCy's. Needs `pip install spacy`, its model en_core_web_md, and
# local copies of four corpora in WIKISPLIT, DESSE, WIKI_AUTO and ONESTOPENGLISH.
source "$(dirname "$0")/common.sh"

RUN=$RUNS/parser
mkdir -p "$RUN"
if [ ! -f "$RUN/labels.jsonl" ]; then
  OMP_NUM_THREADS=1 python "$EXAMPLES/parser_labels.py" "$WIKISPLIT" "$DESSE" "$WIKI_AUTO" \
    "$ONESTOPENGLISH" "$RUN/labels.part" --teacher "${TEACHER:-en_core_web_md}"
  mv "$RUN/labels.part" "$RUN/labels.jsonl"
fi
python "$EXAMPLES/parser_train.py" "$RUN/labels.jsonl" "$RUN/parser.safetensors"
