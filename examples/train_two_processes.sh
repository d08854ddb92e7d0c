#!/usr/bin/env bash
# Data-parallel training on one machine's CPUs. All arguments go to fairseq-train.
# PROCESSES sets how many. To resume, run it again.
set -euo pipefail

PROCESSES=${PROCESSES:-2}
export OMP_NUM_THREADS=${OMP_NUM_THREADS:-1}
meeting=$(mktemp -d)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -r "$meeting"' EXIT

# Each flag matters: without --distributed-no-spawn, fairseq trains nothing and exits 0.
for ((rank = 0; rank < PROCESSES; rank++)); do
  fairseq-train "$@" --cpu --ddp-backend legacy_ddp --distributed-backend gloo \
    --distributed-world-size "$PROCESSES" --distributed-rank "$rank" --distributed-no-spawn \
    --distributed-init-method "file://$meeting/rendezvous" &
done
# The first failure ends the script, and with it the ranks that would wait for ever.
for ((rank = 0; rank < PROCESSES; rank++)); do wait -n; done
