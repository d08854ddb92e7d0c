#!/usr/bin/env bash
# Step 2 of the paper's chain: WebSplit, with FaSE and PIT. Further arguments go to fairseq-train.
source "$(dirname "$0")/paper_settings.sh"

prepare_once websplit "$DATA/websplit" --subwords "$DATA/wikisplit" \
  ${MAX_REFERENCES:+--max-references "$MAX_REFERENCES"}
prepare_once webnlg "$DATA/webnlg" --subwords "$DATA/websplit"
prepare_once rnnlg "$DATA/rnnlg" --subwords "$DATA/websplit"

train_once "$RUN/${FINETUNE_NAME:-finetune}" "$DATA/websplit" \
  "${MODEL[@]}" "${DEVICE[@]}" "${OPTIMISER[@]}" \
  --finetune-from-model "$RUN/pretrain/checkpoint_last.pt" \
  --pit-order "${PIT_ORDER:-min}" --fact-data "$FACTS" --generation-weight "${LAMBDA:-0.5}" \
  --batch-size "${BATCH_SIZE:-32}" --lr "${FINETUNE_LR:-5e-5}" \
  --warmup-updates "${FINETUNE_WARMUP:-8000}" \
  --max-epoch "${FINETUNE_EPOCHS:-30}" --max-update "${FINETUNE_UPDATES:-0}" \
  --save-interval-updates "${SAVE_EVERY:-5000}" --keep-interval-updates 1 \
  --eval-bleu --best-checkpoint-metric bleu --maximize-best-checkpoint-metric "$@"
