#!/usr/bin/env bash
# Table 4 of Guo et al. 2020: the Transformer pre-trained on WikiSplit, with PIT and FaSE.
# Further arguments go to fairseq-train, when it fine-tunes.
source "$(dirname "$0")/paper_rows.sh"

"$EXAMPLES/paper_pretrain.sh"
prepare_websplit --subwords "$DATA/wikisplit"
ablation table4 Transformer --finetune-from-model "$RUN/pretrain/checkpoint_last.pt" "$@"
