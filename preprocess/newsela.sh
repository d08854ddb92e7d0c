#!/usr/bin/env bash
# Newsela (Xu et al. 2015). NEWSELA names your licensed copy.
source "$(dirname "$0")/common.sh"

split-rephrase prepare newsela "${NEWSELA:?name the folder with articles_metadata.csv}" \
  --out "$OUT" "$@"
