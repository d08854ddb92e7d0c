#!/usr/bin/env bash
# The shipped model on a paragraph. Then, with no download, the whole chain on a generated corpus.
source "$(dirname "$0")/common.sh"

DEMO=$RUNS/demo
rm -rf "$DEMO"
mkdir -p "$DEMO"
LOG=$DEMO/log.txt
trap 'echo "The demo failed; see $LOG" >&2' ERR

echo "1/5 Splitting a paragraph with the default model (a first run downloads BART, 560 MB)"
printf '\n%s\n\n' "$(cat "$EXAMPLES/notice.txt")"
split-rephrase split "$EXAMPLES/notice.txt" || echo "Skipped, for the reason above."

echo
echo "2/5 Preparing pairs and facts from templates (log: $LOG)"
python "$EXAMPLES/toy_corpus.py" "$DEMO/corpus"
PAIRS=$DEMO/corpus "$PREPROCESS/pairs.sh" "$DEMO/pairs" --vocab-size 500 2>> "$LOG"
split-rephrase prepare webnlg "$DEMO/corpus" --held-out none --subwords "$DEMO/pairs" \
  --out "$DEMO/facts" 2>> "$LOG"
fairseq-preprocess -s sentence -t fact --trainpref "$DEMO/facts/train" \
  --validpref "$DEMO/facts/valid" --joined-dictionary --srcdict "$DEMO/facts/dict.txt" \
  --destdir "$DEMO/facts" &>> "$LOG"

echo "3/5 Training a tiny copy Transformer with PIT and FaSE"
UPDATES=${UPDATES:-500}
fairseq-train "$DEMO/pairs" "${PLUGIN[@]}" --fact-data "$DEMO/facts" \
  --arch copy_transformer_tiny --encoder-embed-dim 64 --dropout 0 \
  --criterion split_rephrase_pit --pit-order min --optimizer adam --lr 4e-3 --clip-norm 1 \
  --lr-scheduler polynomial_decay --warmup-updates 40 --total-num-update "$UPDATES" \
  --max-update "$UPDATES" --batch-size 24 --num-workers 0 --log-format simple \
  --save-dir "$DEMO/model" --no-epoch-checkpoints 2>&1 |
  tee -a "$LOG" | grep --line-buffered -o 'epoch [0-9]* | loss.*fact_accuracy [0-9.]*'

echo "4/5 Splitting sentences that it has not seen"
fairseq-generate "$DEMO/pairs" "${PLUGIN[@]}" --path "$DEMO/model/checkpoint_last.pt" \
  --beam 4 --batch-size 32 > "$DEMO/test.out" 2>> "$LOG"
awk -F '\t' '/^S-[0-3]\t/ { print "\n  in:  " $2 } /^D-[0-3]\t/ { print "  out: " $3 }' \
  "$DEMO/test.out"

printf '\n5/5 Scores\n'
split-rephrase score "$DEMO/test.out" \
  --source "$DEMO/pairs/test.source" --references "$DEMO/pairs/test.references"
