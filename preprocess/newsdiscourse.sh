#!/usr/bin/env bash
# NewsDiscourse (Choubey et al. 2020; for research only). NEWSDISCOURSE names a local copy.
source "$(dirname "$0")/common.sh"

from_github NEWSDISCOURSE prafulla77/Discourse_Profiling/2005fe3/data {train,validation,test}.zip
split-rephrase prepare newsdiscourse "$NEWSDISCOURSE" --out "$OUT" "$@"
