#!/usr/bin/env bash
# Sets up the peers in build/bench, then runs the named parts of the benchmark, or all of them.
# SLALOM_BENCH_PYTHON names a Python that already has the packages below.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=$here/../../build/bench
mkdir -p "$folder"

python=${SLALOM_BENCH_PYTHON:-$folder/python/bin/python}
if ! "$python" -c 'import jax, optax, optuna, pandas, scipy, sklearn, torch' 2>/dev/null; then
  echo "Installing the peers in build/bench/python"
  python=$folder/python/bin/python
  if command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$folder/python" -c conda-forge python=3.12 \
      jax jaxlib optax optuna pandas pytorch-cpu scikit-learn scipy
  else
    python3 -m venv "$folder/python"
    "$python" -m pip install -q jax optax optuna pandas scikit-learn scipy torch
  fi
fi

flags=(-O3 -march=native -ffp-contract=fast -DNDEBUG)
read -ra eigen < <(pkg-config --cflags eigen3)
build_peer() { [[ $folder/$1 -nt $here/peers/$2 ]] || "$3" "${flags[@]}" "$here/peers/$2" -o "$folder/$1" "${@:4}"; }
build_peer fma_peak fma_peak.c cc
build_peer fann_peer fann_peer.c cc -lfloatfann -lm
build_peer eigen_peer eigen_peer.cpp clang++ -std=c++17 "${eigen[@]}"

parts=("$@")
((${#parts[@]})) || parts=(epochs shapes minibatches sparse trainers paths comparison study overheads loading harness bridge)
for part in "${parts[@]}"; do
  [[ -f $here/$part.py ]] || { echo "There is no benchmark part '$part'; see docs/performance.md." >&2; exit 2; }
  printf '\n## %s\n\n' "$part"
  "$python" -B "$here/$part.py"
done
