#!/usr/bin/env bash
# The paper's best system, from download to scores. docs/training.md lists the settings.
set -euo pipefail
for step in pretrain finetune evaluate; do
  "$(dirname "$0")/paper_$step.sh"
done
