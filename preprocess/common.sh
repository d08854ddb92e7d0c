# Shared by the corpus recipes, which are called as: RECIPE OUT_DIR [options of `prepare`...]
set -euo pipefail

if [ $# -lt 1 ]; then
  echo "usage: $0 OUT_DIR [options of split-rephrase prepare...]" >&2
  exit 2
fi
OUT=$1
shift
source "$(dirname "${BASH_SOURCE[0]}")/downloads.sh"

# binarise SOURCE TARGET: fairseq-preprocess on every split that `prepare` wrote.
binarise() {
  local splits=()
  for split in train valid test; do
    if [ -f "$OUT/$split.$1" ]; then splits+=("--${split}pref" "$OUT/$split"); fi
  done
  fairseq-preprocess -s "$1" -t "$2" "${splits[@]}" --joined-dictionary \
    --srcdict "$OUT/dict.txt" --destdir "$OUT" --workers "${WORKERS:-1}"
}
