#!/usr/bin/env bash
# Tables 1 to 3 of Zhang et al. 2022, on each corpus in CORPORA. Further arguments go to
# fairseq-train, for the deletion models.
source "$(dirname "$0")/deletion_settings.sh"

[ -f "$(dirname "$PROFILER")/.done" ] || "$EXAMPLES/discourse_profiler.sh"

# train_variants CORPUS FOLD TRAIN_SUBSET VALID_SUBSET [arguments of fairseq-train...]
train_variants() {
  local seed variant
  for seed in ${SEEDS:-1 2 3}; do
    for variant in none features joint; do
      train_deleter "$RUN/$1/$variant-$2-seed$seed" "$DATA/$1" \
        --train-subset "$3" --valid-subset "$4" --discourse $variant --profiler "$PROFILER" \
        --seed "$seed" "${@:5}"
    done
  done
}

for corpus in ${CORPORA:-onestopenglish swipe}; do
  folds=()
  if [ "$corpus" = swipe ]; then
    prepare_once swipe "$DATA/swipe" --valid-size 100
    train_variants swipe 0 train valid "$@"
    folds=(--fold train valid test)
  else
    # Five folds by article. Each tests on two tenths, and chooses its epoch on a third tenth.
    prepare_once "$corpus" "$DATA/$corpus" --folds 10
    for fold in 0 1 2 3 4; do
      train=$(for step in 2 3 4 6 7 8 9; do echo "fold$(((fold + step) % 10))"; done | paste -sd , -)
      train_variants "$corpus" $fold "$train" "fold$((fold + 1))" "$@"
      folds+=(--fold "$train" "fold$((fold + 1))" "fold$fold,fold$((fold + 5))")
    done
  fi
  # shellcheck disable=SC2086
  python "$EXAMPLES/deletion_tables.py" "$RUN/$corpus" --data "$DATA/$corpus" "${folds[@]}" \
    --seeds ${SEEDS:-1 2 3} | tee "$RUN/$corpus.md"
done
