# The copy of cuda is a bare pinned one, and so the yardstick for acc_async.
lab: julia
title: Julia set at the hardware's limit
variants: [openmp, simd, acc, acc_async, cuda]
params: {n: [4096, 8192]}
timing: {max_seconds: 1.5}
