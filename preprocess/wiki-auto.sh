#!/usr/bin/env bash
# Wiki-Auto's validation part, as Cripwell et al. 2023 label it (CC BY-SA 3.0). WIKI_AUTO names a
# local copy.
source "$(dirname "$0")/common.sh"

from_github WIKI_AUTO liamcripwell/plan_simp/cd90ed610815e5eca0bea0c9beb99b125f0df3c2/examples \
  wikiauto_sents_valid.csv
split-rephrase prepare wiki-auto "$WIKI_AUTO" --out "$OUT" "$@"
