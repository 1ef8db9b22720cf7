# 8192 elements for each GPU. Points that ask for more GPUs than there are get skipped.
lab: addconst
title: Add a constant at the classic size
params: {b: 3, block: 128}
points:
  - {n: 8192, gpus: 1}
  - {n: 16384, gpus: 2}
  - {n: 32768, gpus: 4}
