#!/usr/bin/env bash
# The models that `simplify` ships with. Folds 0 and 5 and SWiPE's test pages stay unseen.
source "$(dirname "$0")/deletion_settings.sh"

# MiniLM deletes as well as BERT, but is worse at roles.
MINILM=(--sentence-encoder sentence-transformers/all-MiniLM-L6-v2)
HALF_BERT=(--sentence-encoder-layers 6)
FOLDS=fold2,fold3,fold4,fold6,fold7,fold8,fold9
SMALL=(--pooling mean --cues --sentence-units 16 --input-dropout 0.3 --batch-size 8 --max-epoch 8
  --lr 1e-2 --force-anneal 2 --lr-shrink 0.75 --weight-decay 0.1 --best-checkpoint-metric auc)

"$EXAMPLES/discourse_profiler.sh" "${HALF_BERT[@]}" --cues --word-units 64 --sentence-units 64 \
  --dropout 0.4 --input-dropout 0.2 --role-balance 0.5 --batch-size 5 --max-epoch 5 --lr 4e-3 \
  --weight-decay 0.1 --clip-norm 1 --lr-scheduler polynomial_decay --total-num-update 505 \
  --warmup-updates 20
prepare_once onestopenglish "$DATA/onestopenglish" --folds 10
prepare_once swipe "$DATA/swipe" --valid-size 100

# Wikipedia's editors delete half of the sentences as it is, so `general` gives that no more weight.
train_deleter "$RUN/general" "$DATA/onestopenglish:$DATA/swipe" "${SMALL[@]}" "${MINILM[@]}" \
  --train-subset "$FOLDS,train" --valid-subset fold1,valid --deleted-weight 1
train_deleter "$RUN/news" "$DATA/onestopenglish" "${SMALL[@]}" "${HALF_BERT[@]}" \
  --train-subset "$FOLDS" --valid-subset fold1 --discourse features --profiler "$PROFILER"

for model in general news; do
  split-rephrase export "$RUN/$model/checkpoint_best.pt" --out "$RUN/$model/model" --half
  split-rephrase score-documents "$RUN/$model/checkpoint_best.pt" --subset fold0,fold5 \
    --train-subset "$FOLDS"
done
split-rephrase score-documents "$RUN/general/checkpoint_best.pt" --data "$DATA/swipe"
