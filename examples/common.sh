# Shared by the recipes here. Each can be run again after a kill, and goes on where it stopped.
set -euo pipefail

EXAMPLES=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
PREPROCESS=$EXAMPLES/../preprocess
RUNS=${RUNS:-runs}
USER_DIR=$(split-rephrase user-dir)
PLUGIN=(--user-dir "$USER_DIR" --task split_rephrase)

# glibc would hand every large tensor back to the kernel, and fault it in again on the next update.
export MALLOC_MMAP_THRESHOLD_=${MALLOC_MMAP_THRESHOLD_:-1073741824}
export MALLOC_TRIM_THRESHOLD_=${MALLOC_TRIM_THRESHOLD_:-4294967296}

# write_once FILE COMMAND...: saves the command's output, and never half of it.
write_once() {
  [ -f "$1" ] && return
  mkdir -p "$(dirname "$1")"
  "${@:2}" > "$1.part"
  mv "$1.part" "$1"
}

# prepare_once CORPUS DIR [options of `prepare`...]
prepare_once() {
  [ -f "$2/.done" ] && return
  "$PREPROCESS/$1.sh" "${@:2}"
  touch "$2/.done"
}

# train_task_once SAVE_DIR [arguments of fairseq-train...]
train_task_once() {
  [ -f "$1/.done" ] && return
  mkdir -p "$1"
  fairseq-train "${@:2}" --user-dir "$USER_DIR" --save-dir "$1" \
    --no-epoch-checkpoints --log-format simple --num-workers 0 2>&1 | tee -a "$1/train.log"
  touch "$1/.done"
}

# train_once SAVE_DIR [arguments of fairseq-train...]: the same, for a splitter.
train_once() {
  train_task_once "$@" --task split_rephrase --criterion split_rephrase_pit
}

# train_adapter SAVE_DIR DATA UPDATES [arguments of fairseq-train...]
train_adapter() {
  train_once "$1" "$2" --arch copy_bart_base --adapter-rank 24 --dropout 0 \
    --sampled-vocabulary 4000 --max-tokens 640 --optimizer adam --adam-betas '(0.9, 0.98)' \
    --clip-norm 1 --lr-scheduler polynomial_decay --warmup-updates $(($3 / 25)) \
    --total-num-update "$3" --max-update "$3" --save-interval-updates 100 \
    --keep-interval-updates 1 --disable-validation --log-interval 25 "${@:4}"
}
