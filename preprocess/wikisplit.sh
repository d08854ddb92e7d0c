#!/usr/bin/env bash
# WikiSplit (Botha et al. 2018; CC BY-SA 4.0). WIKISPLIT names a local copy.
source "$(dirname "$0")/common.sh"

if [ -z "${WIKISPLIT:-}" ]; then
  WIKISPLIT=$DOWNLOADS/wikisplit
  url=${WIKISPLIT_URL:-https://github.com/google-research-datasets/wiki-split/raw/master}
  for file in train.tsv.zip tune.tsv validation.tsv test.tsv; do
    download "$url/$file" "$WIKISPLIT/$file"
  done
fi
split-rephrase prepare wikisplit "$WIKISPLIT" --out "$OUT" "$@"
binarise complex simple
