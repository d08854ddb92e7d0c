#!/usr/bin/env bash
# Step 2 of the paper's chain: WebSplit, with FaSE and PIT. Further arguments go to fairseq-train.
source "$(dirname "$0")/paper_settings.sh"

prepare_websplit --subwords "$DATA/wikisplit"
train_on_websplit "${FINETUNE_NAME:-finetune}" \
  --finetune-from-model "$RUN/pretrain/checkpoint_last.pt" \
  --pit-order "${PIT_ORDER:-min}" --fact-data "$FACTS" --generation-weight "${LAMBDA:-0.5}" "$@"
