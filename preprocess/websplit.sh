#!/usr/bin/env bash
# WebSplit v1.0 (Narayan et al. 2017; non-commercial). WEBSPLIT names a local copy.
source "$(dirname "$0")/common.sh"

download_websplit
split-rephrase prepare websplit "$WEBSPLIT" --out "$OUT" "$@"
binarise complex simple
