# Shared by the corpus recipes, which are called as: RECIPE OUT_DIR [options of `prepare`...]
set -euo pipefail

if [ $# -lt 1 ]; then
  echo "usage: $0 OUT_DIR [options of split-rephrase prepare...]" >&2
  exit 2
fi
OUT=$1
shift
DOWNLOADS=${DOWNLOADS:-runs/downloads}

# download URL FILE: only once, and never half a file under the final name.
download() {
  [ -f "$2" ] && return
  echo "downloading $1" >&2
  curl --fail --location --silent --show-error --create-dirs --output "$2.part" "$1"
  mv "$2.part" "$2"
}

# download_websplit: sets WEBSPLIT, unless it names a local copy already.
download_websplit() {
  [ -n "${WEBSPLIT:-}" ] && return
  WEBSPLIT=$DOWNLOADS/benchmark-v1.0.tar.gz
  local url=https://github.com/shashiongithub/Split-and-Rephrase/raw/master
  download "${WEBSPLIT_URL:-$url}/benchmark-v1.0.tar.gz" "$WEBSPLIT"
}

# binarise SOURCE TARGET: fairseq-preprocess on every split that `prepare` wrote.
binarise() {
  local splits=()
  for split in train valid test; do
    if [ -f "$OUT/$split.$1" ]; then splits+=("--${split}pref" "$OUT/$split"); fi
  done
  fairseq-preprocess -s "$1" -t "$2" "${splits[@]}" --joined-dictionary \
    --srcdict "$OUT/dict.txt" --destdir "$OUT" --workers "${WORKERS:-1}"
}
