#!/usr/bin/env bash
# Step 3 of the paper's chain: generate and score. Further arguments go to fairseq-generate.
source "$(dirname "$0")/paper_settings.sh"

MODEL_DIR=$RUN/${FINETUNE_NAME:-finetune}
SPLIT=${SPLIT:-test}
generate "${FINETUNE_NAME:-finetune}" "$SPLIT" "$@"
split-rephrase score "$MODEL_DIR/$SPLIT.out" \
  --source "$DATA/websplit/$SPLIT.source" --references "$DATA/websplit/$SPLIT.references"
split-rephrase score-facts "$MODEL_DIR/checkpoint_best.pt" --fact-data "$FACTS" --split "$SPLIT" \
  --device "${FACT_DEVICE:-cpu}"
