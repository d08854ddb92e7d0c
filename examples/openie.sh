#!/usr/bin/env bash
# Section 4.4 of Guo et al. 2020: does splitting help an OpenIE extractor? docs/openie.md has the
# settings. Further arguments go to `split-rephrase split`.
source "$(dirname "$0")/common.sh"
source "$PREPROCESS/downloads.sh"

: "${EXTRACTOR:?name a command that reads sentences and writes triples; see docs/openie.md}"
RUN=$RUNS/${NAME:-openie}
export LC_ALL=C PYTHONUTF8=1

# oie_benchmark PATTERN: the gold files with such a name.
oie_benchmark() {
  if [ -z "${OIE_BENCHMARK:-}" ]; then
    local archive=snapshot_oie_corpus_with_pronouns.tar.gz
    from_github OIE_BENCHMARK \
      gabrielStanovsky/oie-benchmark/6d9885e50c7c02cbb41ee98ccce9757fda94c89c $archive
    tar -xzf "$OIE_BENCHMARK/$archive" -C "$OIE_BENCHMARK"
  fi
  find "$OIE_BENCHMARK/" -regex ".*/$1\.oie\(\.gz\)?" -exec gzip -cdf {} +
}

# use_set SET: sets GOLD, SCORER and SENTENCES, a file whose first column has the inputs.
use_set() {
  GOLD=$RUN/$1.gold SCORER=oie-benchmark SENTENCES=$RUN/$1.gold
  case $1 in
    carb-dev | carb-test)
      from_github CARB dair-iitd/CaRB/024e0e91951eea1e6d7825a13ec303cae909e67b/data \
        {dev,test}.txt gold/{dev,test}.tsv
      GOLD=$CARB/gold/${1#carb-}.tsv SCORER=carb SENTENCES=$CARB/${1#carb-}.txt
      ;;
    oie-dev | oie-test) write_once "$GOLD" oie_benchmark "${1#oie-}" ;;
    oie-all) write_once "$GOLD" oie_benchmark '\(train\|dev\|test\)' ;;
    websplit)
      download_websplit
      download_webnlg
      write_once "$GOLD" python "$EXAMPLES/openie_websplit_gold.py" "$WEBSPLIT" "$WEBNLG"
      ;;
    *)
      echo "$1 is none of carb-dev, carb-test, oie-dev, oie-test, oie-all, websplit" >&2
      exit 2
      ;;
  esac
}

inputs() { cut -f 1 "$SENTENCES" | tr -d '\r' | grep . | sort -u; }

# extract_pieces RECORDS: the triples of the sentences that splitting wrote.
extract_pieces() {
  python -c '
import json, sys
for record in map(json.loads, sys.stdin):
    print(*record["sentences"], sep="\n")' < "$1" |
    sort -u | comm -23 - "$WORK/sentences.txt" | bash -c "$EXTRACTOR"
}

for set in ${SETS:-oie-all carb-test websplit}; do
  use_set "$set"
  # Extraction is slow, and the two benchmarks share their sentences.
  WORK=$RUN/sentences-$(inputs | cksum | cut -d ' ' -f 1)
  write_once "$WORK/sentences.txt" inputs
  write_once "$WORK/original.tsv" bash -c "$EXTRACTOR" < "$WORK/sentences.txt"

  for model in ${MODELS:-general websplit}; do
    system=$(echo "$model" "$@" | tr -cs '[:alnum:]\n' -)
    write_once "$WORK/$system.jsonl" \
      split-rephrase split "$WORK/sentences.txt" --lines --jsonl --model "$model" "$@"
    write_once "$WORK/$system.tsv" extract_pieces "$WORK/$system.jsonl"
    cat "$WORK/original.tsv" "$WORK/$system.tsv" > "$WORK/all.tsv"
    score=(split-rephrase openie score "$WORK/all.tsv" --splits "$WORK/$system.jsonl"
      --baseline "$WORK/original.tsv" --format "${FORMAT:-tabbed}" --gold "$GOLD" --scorer "$SCORER")
    {
      echo "$set, split by $model $*"
      "${score[@]}" --plot "$RUN/$set.$system.png"
      echo "without fragments"
      "${score[@]}" --drop-fragments
    } | tee "$RUN/$set.$system.txt"
  done
done
