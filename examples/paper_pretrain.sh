#!/usr/bin/env bash
# Step 1 of the paper's chain: WikiSplit. Further arguments go to fairseq-train.
source "$(dirname "$0")/paper_settings.sh"

prepare_once wikisplit "$DATA/wikisplit" --subwords "${SUBWORDS:-subword-nmt}" \
  --vocab-size "${VOCAB_SIZE:-33000}" --valid-size 500

# WikiSplit's second sentences start with pronouns, so they keep their order.
train_once "$RUN/pretrain" "$DATA/wikisplit" "${MODEL[@]}" "${DEVICE[@]}" "${OPTIMISER[@]}" \
  --pit-order given --max-tokens "${PRETRAIN_TOKENS:-2048}" --lr "${PRETRAIN_LR:-5e-4}" \
  --warmup-updates "${PRETRAIN_WARMUP:-8000}" \
  --max-epoch "${PRETRAIN_EPOCHS:-10}" --max-update "${PRETRAIN_UPDATES:-0}" \
  --save-interval-updates "${SAVE_EVERY:-5000}" --keep-interval-updates 1 "$@"
