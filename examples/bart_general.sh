#!/usr/bin/env bash
# An adapter on BART for natural English, from data that allows commercial use.
# Writes the model folder $RUNS/bart-general/model. Further arguments go to fairseq-train.
source "$(dirname "$0")/common.sh"

RUN=$RUNS/${NAME:-bart-general}
DATA=$RUNS/data/bart-general
UPDATES=${UPDATES:-1400}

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

train_once "$RUN" "$DATA" --arch copy_bart_base --adapter-rank 24 --dropout 0 \
  --pit-order given --sampled-vocabulary 4000 --max-tokens 640 \
  --optimizer adam --adam-betas '(0.9, 0.98)' --clip-norm 1 --lr 4e-4 \
  --lr-scheduler polynomial_decay --warmup-updates $((UPDATES / 25)) \
  --total-num-update "$UPDATES" --max-update "$UPDATES" \
  --save-interval-updates 100 --keep-interval-updates 1 --disable-validation --log-interval 25 "$@"
split-rephrase export "$RUN/checkpoint_last.pt" --out "$RUN/model"
