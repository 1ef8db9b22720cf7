lab: matmul
title: Matrix product against the number of threads
variants: [serial, reordered, openmp, openblas]
baseline: reordered
params: {size: 512}
threads: [1, 2, 4, 8, 16]
