# The settings of Zhang et al. 2022, section 5.2. Further arguments of a recipe override them.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RUN=$RUNS/${NAME:-deletion}
DATA=$RUN/data
PROFILER=${PROFILER:-$RUN/profiler/checkpoint_best.pt}
TRAINING=(--sentence-encoder "${ENCODER:-google-bert/bert-base-uncased}" --optimizer adam --lr 3e-4
  --batch-size 1 --max-epoch 15 --maximize-best-checkpoint-metric)

# train_deleter SAVE_DIR DATA [arguments of fairseq-train...]
train_deleter() {
  train_task_once "$1" "$2" "${TRAINING[@]}" --task sentence_deletion --arch sentence_deleter \
    --criterion sentence_deletion --best-checkpoint-metric f1 "${@:3}"
}
