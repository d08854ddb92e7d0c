#!/usr/bin/env bash
# The shipped `general` model: an adapter on BART, from data that allows commercial use.
# Writes the model folder $RUNS/bart-general/model. Further arguments go to fairseq-train.
source "$(dirname "$0")/common.sh"

RUN=$RUNS/${NAME:-bart-general}
DATA=$RUNS/data/bart-general

# WikiSplit is mined from edits, and a third of its targets add or drop facts. The model sees it
# both as published and as natural text, and so learns to write as its input is written.
wikisplit=(--subwords bart --valid-size 500)
prepare_once wikisplit "$RUNS/data/bart-wikisplit" "${wikisplit[@]}" --max-changed-words 4
prepare_once wikisplit "$RUNS/data/bart-wikisplit-natural" "${wikisplit[@]}" \
  --max-changed-words 2 --detokenise
# DeSSE has sentences that need no split.
prepare_once desse "$RUNS/data/bart-desse" --subwords bart --max-changed-words 0

if [ ! -f "$DATA/.done" ]; then
  mkdir -p "$DATA"
  cp "$RUNS"/data/bart-wikisplit/{dict.txt,tokenizer.json,valid.*} "$DATA"
  cp "$RUNS/data/bart-wikisplit-natural/prepared.json" "$DATA"
  for side in complex simple; do
    cat "$RUNS"/data/bart-wikisplit{,-natural}/train.$side > "$DATA/train.$side"
    head -n 2500 "$RUNS/data/bart-desse/train.$side" >> "$DATA/train.$side"
  done
  fairseq-preprocess -s complex -t simple --trainpref "$DATA/train" --joined-dictionary \
    --srcdict "$DATA/dict.txt" --destdir "$DATA"
  touch "$DATA/.done"
fi

# All six decoder layers learn the task first. Three of them then go on alone, for speed.
train_adapter "$RUN-deep" "$DATA" "${DEEP_UPDATES:-400}" --pit-order given --lr 4e-4 "$@"
split-rephrase export "$RUN-deep/checkpoint_last.pt" --out "$RUN-deep/model" --half
train_adapter "$RUN" "$DATA" "${UPDATES:-720}" --pit-order given --lr 6e-4 --seed 2 \
  --decoder-layers 3 --finetune-from-model "$RUN-deep/checkpoint_last.pt" "$@"
split-rephrase export "$RUN/checkpoint_last.pt" --out "$RUN/model" --half
