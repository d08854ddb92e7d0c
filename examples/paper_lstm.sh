# The LSTM of Tables 3 and 5 (section 4.2), which learns from WebSplit alone.
: "${NAME:=lstm}" "${ARCH:=copy_lstm}" "${BATCH_SIZE:=64}" "${FINETUNE_LR:=5e-4}"
source "$(dirname "${BASH_SOURCE[0]}")/paper_rows.sh"

prepare_websplit --subwords "${SUBWORDS:-subword-nmt}" --vocab-size "${VOCAB_SIZE:-7000}"
