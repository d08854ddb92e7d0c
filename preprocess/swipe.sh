#!/usr/bin/env bash
# SWiPE's validation and test pages (Laban et al. 2023; Apache-2.0, on Wikipedia's CC BY-SA text).
# SWIPE names a local folder, which may also hold swipe_train.json.
source "$(dirname "$0")/common.sh"

from_github SWIPE salesforce/simplification/0ada5c3dee3b3e40d4193197543a9afb8a2224f5/data \
  swipe_val.json swipe_test_id.json
split-rephrase prepare swipe "$SWIPE" --out "$OUT" "$@"
