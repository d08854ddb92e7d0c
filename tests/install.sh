#!/usr/bin/env bash
# Installs as a new user would, outside the checkout, and runs each kind of command there.
# `git` installs the last commit, and `wheel` the tracked files as they are now.
set -euo pipefail

if [ $# -ne 2 ] || [[ ! $1 =~ ^(wheel|git)$ ]]; then
  echo "usage: $0 wheel|git PYTHON|conda" >&2
  exit 2
fi
ORIGIN=$1 PYTHON=$2
CHECKOUT=$(cd "$(dirname "$0")/.." && pwd)
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
trap 'tail -n 40 "$SCRATCH/log" >&2; echo "FAILED: $ORIGIN on $PYTHON: $BASH_COMMAND" >&2' ERR
unset PYTHONPATH CUDA_HOME

if [ "$PYTHON" = conda ]; then
  micromamba create --yes --prefix "$SCRATCH/env" --channel conda-forge \
    python=3.10 fairseq "pytorch=*=cpu*" pip &> "$SCRATCH/log"
else
  "$PYTHON" -m venv "$SCRATCH/env" &> "$SCRATCH/log"
fi
export PATH=$SCRATCH/env/bin:$PATH
cd "$SCRATCH"
pip install --upgrade pip &>> log

fairseq_digest() { cat env/lib/python3.10/site-packages/fairseq/*.py | cksum; }
if [ "$PYTHON" = conda ]; then before=$(fairseq_digest); fi
if [ "$ORIGIN" = git ]; then
  pip install "git+file://$CHECKOUT" &>> log
else
  # A copy, since setuptools would pack whatever an earlier build left in build/.
  mkdir source
  git -C "$CHECKOUT" ls-files -z | tar -C "$CHECKOUT" --null -T - -c | tar -C source -x
  pip wheel --no-deps --wheel-dir dist ./source &>> log
  pip install dist/*.whl &>> log
fi
if [ "$PYTHON" = conda ]; then test "$before" = "$(fairseq_digest)"; fi
INSTALLED="$SECONDS s, $(du -sh env | cut -f 1)"

split-rephrase split "$CHECKOUT/examples/notice.txt" > split.txt 2>> log
grep -q "But it cannot take bicycles." split.txt
split-rephrase simplify "$CHECKOUT/examples/article.md" --keep 0.7 --jsonl --html review.html \
  > simplified.jsonl 2>> log
grep -q '"status": "deleted"' simplified.jsonl
grep -q "Simplified" review.html

PLUGIN=(--user-dir fairseq_splitrephrase --task split_rephrase)
python "$CHECKOUT/examples/toy_corpus.py" corpus 200 &>> log
PAIRS=corpus "$CHECKOUT/preprocess/pairs.sh" data --vocab-size 400 &>> log
for updates in 2 4; do # the second run resumes
  fairseq-train data "${PLUGIN[@]}" --arch copy_transformer_tiny --criterion split_rephrase_pit \
    --optimizer adam --lr 1e-3 --batch-size 8 --max-update $updates --num-workers 0 &>> log
done
grep -q "Loaded checkpoint" log
DECODE=(data "${PLUGIN[@]}" --path checkpoints/checkpoint_last.pt --beam 2 --max-len-b 8)
fairseq-generate "${DECODE[@]}" > test.out 2>> log
split-rephrase score test.out --source data/test.source --references data/test.references &>> log
head -n 1 data/test.source | fairseq-interactive "${DECODE[@]}" > interactive.out 2>> log
grep -q "^D-0" interactive.out

# A model from one fairseq must open on the other.
split-rephrase split data/test.source --model "$CHECKOUT/tests/stored/splitter" &>> log

versions=$(pip list --format freeze | grep -E '^(pip|torch|fairseq|fairseq.fixed)==' | xargs)
echo "passed: $ORIGIN on $(python --version) with $versions; installed in $INSTALLED"
