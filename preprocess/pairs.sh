#!/usr/bin/env bash
# Your own pairs. PAIRS names a TSV or JSON Lines file, or a folder of them.
source "$(dirname "$0")/common.sh"

split-rephrase prepare pairs "${PAIRS:?set PAIRS to your file or folder}" --out "$OUT" "$@"
binarise complex simple
