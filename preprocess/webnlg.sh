#!/usr/bin/env bash
# Facts from WebNLG release 2 (Gardent et al. 2017; CC BY-NC-SA 4.0), without WebSplit's held-out
# triples. WEBNLG and WEBSPLIT name local copies. Pass the pairs' folder as --subwords DIR.
source "$(dirname "$0")/common.sh"

download_webnlg
download_websplit
split-rephrase prepare webnlg "$WEBNLG" --held-out "$WEBSPLIT" --out "$OUT" "$@"
binarise sentence fact
