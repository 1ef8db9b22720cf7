# The peak in the table is a device-to-device copy. The yardstick for pipelined is benchmarks/bare_copies.cu.
lab: addconst
title: Add a constant at the hardware's limit
variants: [vectorized, pipelined]
params: {n: 2^28}
gpus: 1
timing: {max_seconds: 3}
