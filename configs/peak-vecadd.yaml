# Needs 5 GB of memory. The yardstick for streams is benchmarks/bare_copies.cu.
lab: vecadd
title: Vector add at the hardware's limit
variants: [cub, vectorized, streams, staged]
params: {n: 200_000_000}
timing: {max_seconds: 4}
