# Corpora are downloaded once, unless a variable names a local copy.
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

# download_webnlg: likewise sets WEBNLG.
download_webnlg() {
  [ -n "${WEBNLG:-}" ] && return
  WEBNLG=$DOWNLOADS/webnlg-release_v2.tar.gz
  local url=${WEBNLG_URL:-https://gitlab.com/shimorina/webnlg-dataset/-/archive/master}
  download "$url/webnlg-dataset-master.tar.gz?path=release_v2/xml" "$WEBNLG"
}

# from_github VARIABLE OWNER/REPOSITORY/COMMIT[/FOLDER] FILE...: likewise, for a folder of files.
from_github() {
  [ -n "${!1:-}" ] && return
  local file
  for file in "${@:3}"; do
    download "${GITHUB_URL:-https://raw.githubusercontent.com}/$2/$file" "$DOWNLOADS/$2/$file"
  done
  printf -v "$1" %s "$DOWNLOADS/$2"
}
