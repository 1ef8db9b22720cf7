# One GPU shows the threading too.
lab: addconst
title: Add a constant against the host threads for each GPU
variants: [cuda, multi_gpu, pinned, pipelined]
params:
  n: 2^26
  threads_per_gpu: [1, 2, 4, 8]
