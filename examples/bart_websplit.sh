#!/usr/bin/env bash
# The shipped `websplit` model: the paper's chain on BART. It starts from `general`, which has seen
# WikiSplit, and fine-tunes on WebSplit with FaSE and PIT. Further arguments go to fairseq-train.
source "$(dirname "$0")/common.sh"

[ -f "$RUNS/bart-general/.done" ] || env -u NAME -u UPDATES "$EXAMPLES/bart_general.sh"
RUN=$RUNS/${NAME:-bart-websplit}
DATA=$RUNS/data/bart-websplit
UPDATES=${UPDATES:-280}

# An input has some 30 references. The one that rewords it least teaches the model to keep facts.
prepare_once websplit "$DATA" --subwords bart --closest-references 1 --max-changed-words 3
prepare_once webnlg "$RUNS/data/bart-webnlg" --subwords "$DATA"
prepare_once rnnlg "$RUNS/data/bart-rnnlg" --subwords "$DATA"

train_adapter "$RUN" "$DATA" "$UPDATES" --decoder-layers 3 --lr 6e-4 --max-tokens 520 \
  --finetune-from-model "$RUNS/bart-general/checkpoint_last.pt" --pit-order min --pit-exact-limit 2 \
  --fact-data "$RUNS/data/bart-webnlg:$RUNS/data/bart-rnnlg" --generation-weight "${LAMBDA:-0.9}" "$@"
split-rephrase export "$RUN/checkpoint_last.pt" --out "$RUN/model" --half --rephrases
