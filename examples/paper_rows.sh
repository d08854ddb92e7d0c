# The rows of the paper's tables. A row is a folder in $RUN, with its log and its test output.
source "$(dirname "${BASH_SOURCE[0]}")/paper_settings.sh"

# A weak model may loop, and would hold up its whole batch for fairseq's 200 tokens.
LENGTH_LIMIT=(--max-len-a 2 --max-len-b 30)
VALIDATION=(--eval-bleu-args '{"beam": 1, "max_len_a": 2, "max_len_b": 30}')

# row NAME [arguments of fairseq-train...]
row() {
  train_on_websplit "$1" "${VALIDATION[@]}" "${@:2}"
  [ -f "$RUN/$1/test.out" ] || generate "$1" test "${LENGTH_LIMIT[@]}"
}

# write_table NAME [--row TITLE FOLDER...]...
write_table() {
  python "$EXAMPLES/paper_table.py" --runs "$RUN" --data "$DATA/websplit" --out "$RUN/$1" "${@:2}"
}

# best_validation_bleu NAME
best_validation_bleu() {
  grep -o '| bleu [0-9.]*' "$RUN/$1/train.log" | cut -d ' ' -f 3 | LC_ALL=C sort -g | tail -n 1
}

# ablation TABLE TITLE [arguments of fairseq-train...]: the baseline, +PIT, +FaSE and both.
ablation() {
  local table=$1 title=$2 lambda
  shift 2
  row given --pit-order given "$@"
  row min --pit-order min "$@"

  for lambda in ${LAMBDAS:-0.1 0.5 0.9}; do
    train_on_websplit "given-facts-$lambda" "${VALIDATION[@]}" --pit-order given \
      --fact-data "$FACTS" --generation-weight "$lambda" "$@"
  done
  for lambda in ${LAMBDAS:-0.1 0.5 0.9}; do
    echo "$lambda $(best_validation_bleu "given-facts-$lambda")"
  done > "$RUN/lambdas.txt"
  lambda=$(LC_ALL=C sort -g -k 2 "$RUN/lambdas.txt" | tail -n 1 | cut -d ' ' -f 1)

  local facts=(--fact-data "$FACTS" --generation-weight "$lambda")
  row "given-facts-$lambda" --pit-order given "${facts[@]}" "$@"
  row "min-facts-$lambda" --pit-order min "${facts[@]}" "$@"
  write_table "$table" --row "$title" given --row "+ PIT" min \
    --row "+ FaSE, λ = $lambda" "given-facts-$lambda" --row "+ FaSE + PIT" "min-facts-$lambda"
}
