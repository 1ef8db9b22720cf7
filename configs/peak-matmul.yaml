# The top of the ladder beside the libraries: simd beside openblas, and the rest beside cublas.
lab: matmul
title: Matrix product at the hardware's limit
variants: [openblas, simd, registers, pipelined, warptiled, tensor, hopper, cublas]
params: {size: [1024, 4096, 4097]}
timing: {max_seconds: 1}
