#!/usr/bin/env bash
# Table 3 of Guo et al. 2020: the LSTM, with PIT and FaSE. Further arguments go to fairseq-train.
source "$(dirname "$0")/paper_lstm.sh"

ablation table3 LSTM "$@"
