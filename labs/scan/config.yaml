lab: scan
variants: [serial, openmp, doubling, blocks, cub]
params:
  n: [1e4, 1e6, 2^23]
timing: {max_seconds: 0.5}
