# The settings of Guo et al. 2020, sections 4.2 and 4.3. Each can be set in the environment.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RUN=$RUNS/${NAME:-paper}
DATA=$RUN/data
read -ra MODEL <<< "--arch ${ARCH:-copy_transformer} ${MODEL_OPTIONS:-}"
read -ra DEVICE <<< "${DEVICE_OPTIONS:-}" # --fp16, say
OPTIMISER=(--optimizer adam --adam-betas '(0.9, 0.98)' --clip-norm 1 --lr-scheduler inverse_sqrt
  --label-smoothing "${LABEL_SMOOTHING:-0.1}")
FACTS=$DATA/webnlg:$DATA/rnnlg
