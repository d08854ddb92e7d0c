#!/usr/bin/env bash
# Facts from RNNLG (Wen et al. 2016; Apache-2.0). RNNLG names a local copy.
# Pass the pairs' folder as --subwords DIR.
source "$(dirname "$0")/common.sh"

if [ -z "${RNNLG:-}" ]; then
  RNNLG=$DOWNLOADS/rnnlg
  url=${RNNLG_URL:-https://github.com/shawnwun/RNNLG/raw/master/data/original}
  for file in {hotel,restaurant,laptop,tv}/{train,valid,test}.json; do
    download "$url/$file" "$RNNLG/$file"
  done
fi
split-rephrase prepare rnnlg "$RNNLG" --out "$OUT" "$@"
binarise sentence fact
