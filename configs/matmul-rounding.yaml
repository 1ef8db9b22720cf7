# Results near 3e12, where right answers differ by 262,144: one unit in the last place.
lab: matmul
title: Why right float results differ
variants: [openblas, openmp, naive, tiled, cublas]
params: {size: 1024, inputs: large}
