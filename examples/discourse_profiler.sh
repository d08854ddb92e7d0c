#!/usr/bin/env bash
# The discourse profiler, on NewsDiscourse. Further arguments go to fairseq-train.
source "$(dirname "$0")/deletion_settings.sh"

prepare_once newsdiscourse "$DATA/newsdiscourse"
train_task_once "$(dirname "$PROFILER")" "$DATA/newsdiscourse" "${TRAINING[@]}" \
  --task discourse_profile --arch discourse_profiler --criterion discourse_profile \
  --best-checkpoint-metric macro_f1 "$@"
split-rephrase score-documents "$PROFILER" --subset "${SPLIT:-test}"
