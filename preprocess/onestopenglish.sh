#!/usr/bin/env bash
# OneStopEnglish (Vajjala and Lučić 2018; CC BY-SA 4.0). ONESTOPENGLISH names a local copy.
source "$(dirname "$0")/common.sh"

if [ -z "${ONESTOPENGLISH:-}" ]; then
  commit=37f8db3945cd2f3cc0caafe45674147b224349be
  url=${ONESTOPENGLISH_URL:-https://github.com/nishkalavallabhi/OneStopEnglishCorpus/archive}
  texts=OneStopEnglishCorpus-$commit/Texts-SeparatedByReadingLevel
  download "$url/$commit.tar.gz" "$DOWNLOADS/onestopenglish.tar.gz"
  tar -xzf "$DOWNLOADS/onestopenglish.tar.gz" -C "$DOWNLOADS" $texts
  ONESTOPENGLISH=$DOWNLOADS/$texts
fi
split-rephrase prepare onestopenglish "$ONESTOPENGLISH" --out "$OUT" "$@"
