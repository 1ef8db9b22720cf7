# The peak in the table is a device-to-device copy. The copies of vectorized are the yardstick for pipelined.
lab: addconst
title: Add a constant at the hardware's limit
variants: [vectorized, pipelined]
params: {n: 2^28}
gpus: 1
timing: {max_seconds: 3}
