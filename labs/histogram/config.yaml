lab: histogram
variants: [serial, openmp, atomic, shared, cub]
params:
  n: [1e5, 1e6, 1e7]
  inputs: [uniform, skewed]
timing: {max_seconds: 0.5}
