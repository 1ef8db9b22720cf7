lab: julia
variants: [serial, openmp, acc, acc_async]
params:
  n: {from: 256, to: 2048, times: 2}
timing: {max_seconds: 0.5}
save: [png]
