lab: matmul
variants: [serial, reordered, openmp, openblas, naive, tiled, cublas]
params:
  size: {from: 64, to: 512, times: 2}
timing: {max_seconds: 0.5}
