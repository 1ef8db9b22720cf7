lab: vecadd
variants: [serial, openmp, cuda, streams]
params:
  n: {from: 1e3, to: 1e7, times: 10}
timing: {max_seconds: 0.5}
