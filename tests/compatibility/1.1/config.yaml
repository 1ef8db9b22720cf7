lab: vecadd
title: Every key
variants: [serial, openmp, cuda]
baseline: serial
params:
  block: {from: 128, to: 256, times: 2}
points:
  - {n: 1e3}
  - {n: 2^11, threads: 1}
threads: [1, 2]
gpus: 1
sources:
  - workspace/openmp.cpp
  - {file: workspace/openmp.cpp, task: openmp, label: again, defines: {UNUSED: [1, 2]}}
timing: {precision: 20%, max_seconds: 50ms, min_samples: 6}
timeout: 60
seed: 5
save: [txt]
