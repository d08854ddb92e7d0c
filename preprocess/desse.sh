#!/usr/bin/env bash
# DeSSE (Gao et al. 2021; MIT). DESSE names a local copy.
source "$(dirname "$0")/common.sh"

if [ -z "${DESSE:-}" ]; then
  DESSE=$DOWNLOADS/desse
  url=${DESSE_URL:-https://github.com/serenayj/DeSSE/raw/07862e5d90cb1e7691616d05e8c7c783b0f597f9/ACL2021}
  for file in {train,valid}.{complex,simple}; do
    download "$url/$file" "$DESSE/$file"
  done
fi
split-rephrase prepare desse "$DESSE" --out "$OUT" "$@"
binarise complex simple
