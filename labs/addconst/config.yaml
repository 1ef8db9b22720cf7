lab: addconst
variants: [serial, openmp, cuda, multi_gpu]
params:
  n: {from: 2^10, to: 2^26, times: 16}
timing: {max_seconds: 0.5}
