# The settings of Guo et al. 2020, sections 4.2 and 4.3. Each can be set in the environment.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RUN=$RUNS/${NAME:-paper}
DATA=$RUN/data
read -ra MODEL <<< "--arch ${ARCH:-copy_transformer} ${MODEL_OPTIONS:-}"
read -ra DEVICE <<< "${DEVICE_OPTIONS:-}" # --fp16, say
OPTIMISER=(--optimizer adam --adam-betas '(0.9, 0.98)' --clip-norm 1 --lr-scheduler inverse_sqrt
  --label-smoothing "${LABEL_SMOOTHING:-0.1}")
FACTS=$DATA/webnlg:$DATA/rnnlg

# prepare_websplit [options of `prepare`...]: the pairs, and the facts in the same subwords.
prepare_websplit() {
  prepare_once websplit "$DATA/websplit" "$@" ${MAX_REFERENCES:+--max-references "$MAX_REFERENCES"}
  prepare_once webnlg "$DATA/webnlg" --subwords "$DATA/websplit"
  prepare_once rnnlg "$DATA/rnnlg" --subwords "$DATA/websplit"
}

# train_on_websplit NAME [arguments of fairseq-train...]
train_on_websplit() {
  train_once "$RUN/$1" "$DATA/websplit" "${MODEL[@]}" "${DEVICE[@]}" "${OPTIMISER[@]}" \
    --batch-size "${BATCH_SIZE:-32}" --batch-size-valid 128 --lr "${FINETUNE_LR:-5e-5}" \
    --warmup-updates "${FINETUNE_WARMUP:-8000}" \
    --max-epoch "${FINETUNE_EPOCHS:-30}" --max-update "${FINETUNE_UPDATES:-0}" \
    --save-interval-updates "${SAVE_EVERY:-5000}" --keep-interval-updates 1 \
    --eval-bleu --best-checkpoint-metric bleu --maximize-best-checkpoint-metric "${@:2}"
}

# generate NAME SPLIT [arguments of fairseq-generate...]
generate() {
  fairseq-generate "$DATA/websplit" "${PLUGIN[@]}" "${DEVICE[@]}" --gen-subset "$2" \
    --path "$RUN/$1/checkpoint_best.pt" --beam "${BEAM:-12}" --batch-size 32 "${@:3}" \
    > "$RUN/$1/$2.part"
  mv "$RUN/$1/$2.part" "$RUN/$1/$2.out"
}
