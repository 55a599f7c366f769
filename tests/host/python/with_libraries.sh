#!/usr/bin/env bash
# with_libraries.sh BUILD tests that build folder with the real PyTorch and optax. Then pip makes a wheel from it,
# and installs that in a new environment outside the checkout, where the manual's page is run.
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")"

PYTHONPATH=$build/python python3 -B -m unittest libraries_test

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
offline=(--quiet --no-index --no-build-isolation)
python3 -m pip wheel "${offline[@]}" --no-deps --config-settings build-dir="$build" --wheel-dir "$scratch" ../../..
python3 -m venv --system-site-packages "$scratch/environment"
"$scratch/environment/bin/python" -m pip install "${offline[@]}" "$scratch"/slalom-*.whl
"$scratch/environment/bin/python" -B -m unittest manual_test
