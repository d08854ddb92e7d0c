#!/usr/bin/env bash
# The models that `simplify` ships with. Folds 0 and 5 and SWiPE's test pages stay unseen.
: "${ENCODER:=sentence-transformers/all-MiniLM-L6-v2}"
export ENCODER
source "$(dirname "$0")/deletion_settings.sh"

"$EXAMPLES/discourse_profiler.sh" --cues --word-units 64 --sentence-units 64 --dropout 0.4 \
  --input-dropout 0.2 --role-balance 0.5 --batch-size 5 --max-epoch 5 --lr 4e-3 --weight-decay 0.1 \
  --clip-norm 1 --lr-scheduler polynomial_decay --total-num-update 505 --warmup-updates 20
prepare_once onestopenglish "$DATA/onestopenglish" --folds 10
prepare_once swipe "$DATA/swipe" --valid-size 100

FOLDS=fold2,fold3,fold4,fold6,fold7,fold8,fold9
SMALL=(--pooling mean --cues --sentence-units 16 --input-dropout 0.3 --batch-size 8 --max-epoch 8
  --lr 1e-2 --force-anneal 2 --lr-shrink 0.75 --weight-decay 0.1 --best-checkpoint-metric auc)

# Wikipedia's editors delete half of the sentences as it is, so `general` gives that no more weight.
train_deleter "$RUN/general" "$DATA/onestopenglish:$DATA/swipe" "${SMALL[@]}" \
  --train-subset "$FOLDS,train" --valid-subset fold1,valid --deleted-weight 1
train_deleter "$RUN/news" "$DATA/onestopenglish" "${SMALL[@]}" \
  --train-subset "$FOLDS" --valid-subset fold1 --discourse features --profiler "$PROFILER"

for model in general news; do
  checkpoint=$RUN/$model/checkpoint_best.pt
  split-rephrase export "$checkpoint" --out "$RUN/$model/model" --half
  split-rephrase score-documents "$checkpoint" --subset fold0,fold5 --train-subset "$FOLDS"
  split-rephrase score-documents "$checkpoint" --data "$DATA/swipe"
done
