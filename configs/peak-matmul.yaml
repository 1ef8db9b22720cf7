# The top of the ladder beside the libraries: simd beside openblas, and the rest beside cublas.
lab: matmul
title: Matrix product at the hardware's limit
variants: [openblas, simd, registers, warptiled, tensor, cublas]
params: {size: [2048, 4096, 4097]}
timing: {max_seconds: 1}
