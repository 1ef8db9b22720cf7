# The copies of cub are bare pinned ones, and so the yardstick for streams. Needs 5 GB of memory.
lab: vecadd
title: Vector add at the hardware's limit
variants: [cub, vectorized, streams]
params: {n: 200_000_000}
timing: {max_seconds: 4}
