lab: julia
title: Julia set, CPU against GPU
params:
  n: {from: 128, to: 2048, times: 2}
timing: {max_seconds: 0.5}
save: [png]
