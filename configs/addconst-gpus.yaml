lab: addconst
title: Add a constant against the number of GPUs
variants: [cuda, multi_gpu, pinned, pipelined]
params: {n: 2^26}
gpus: [1, 2, 4, 8]
