# Needs 5 GB of memory, on the host and on the GPU.
lab: vecadd
title: Vector add at the classic size
params: {n: 200_000_000}
timing: {max_seconds: 1, min_samples: 6}
