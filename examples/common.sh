# Shared by the recipes here. Each can be run again after a kill, and goes on where it stopped.
set -euo pipefail

EXAMPLES=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
PREPROCESS=$EXAMPLES/../preprocess
RUNS=${RUNS:-runs}
PLUGIN=(--user-dir "$(split-rephrase user-dir)" --task split_rephrase)

# glibc would hand every large tensor back to the kernel, and fault it in again on the next update.
export MALLOC_MMAP_THRESHOLD_=${MALLOC_MMAP_THRESHOLD_:-1073741824}
export MALLOC_TRIM_THRESHOLD_=${MALLOC_TRIM_THRESHOLD_:-4294967296}

# prepare_once CORPUS DIR [options of `prepare`...]
prepare_once() {
  [ -f "$2/.done" ] && return
  "$PREPROCESS/$1.sh" "${@:2}"
  touch "$2/.done"
}

# train_once SAVE_DIR [arguments of fairseq-train...]
train_once() {
  [ -f "$1/.done" ] && return
  mkdir -p "$1"
  fairseq-train "${@:2}" "${PLUGIN[@]}" --criterion split_rephrase_pit --save-dir "$1" \
    --no-epoch-checkpoints --log-format simple --num-workers 0 2>&1 | tee -a "$1/train.log"
  touch "$1/.done"
}
