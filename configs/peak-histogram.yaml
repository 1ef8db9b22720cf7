lab: histogram
title: Histogram at the hardware's limit
variants: [cub, wide]
params: {n: 2^30, inputs: [uniform, skewed]}
timing: {max_seconds: 4}
