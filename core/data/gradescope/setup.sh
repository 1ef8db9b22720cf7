#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source

programs=("$source/gpulab/bin/gpulab" "$source"/gpulab/libexec/gpulab/gpulab-*)
if ! command -v g++ >/dev/null || [[ $(ldd "${programs[@]}" 2>&1) == *"not found"* ]]; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++ binutils libarchive13 libdw1
fi
chmod -R a+rX "$source/gpulab"
chmod a+x "$source"/gpulab/bin/* "$source"/gpulab/libexec/gpulab/gpulab-*
chmod 700 "$source/lab"

if ! "$source/gpulab/bin/gpulab" list "$source/lab"; then
  echo "gpulab does not run on this base image. Choose one at least as new as the system that made the zip." >&2
  exit 1
fi
