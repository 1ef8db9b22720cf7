lab: vecadd
variants: [serial, openmp, cuda, streams]
params:
  n: {from: 1e3, to: 1e7, times: 10}
timing: {max_seconds: 0.5}
sources:  # your files. To time an earlier version too: - {file: FILE, task: TASK}
  - openmp.cpp
  - cuda.cu
  - streams.cu
