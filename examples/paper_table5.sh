#!/usr/bin/env bash
# Table 5 of Guo et al. 2020: the LSTM under the dearest, a random and the cheapest order.
# It shares the last with Table 3. Further arguments go to fairseq-train.
source "$(dirname "$0")/paper_lstm.sh"

seeded=()
for seed in ${SEEDS:-1 2 3 4 5}; do
  row "random-$seed" --pit-order random --seed "$seed" "$@"
  seeded+=("random-$seed")
done
row max --pit-order max "$@"
row min --pit-order min "$@"
write_table table5 --row random "${seeded[@]}" --row max max --row "min (PIT)" min
