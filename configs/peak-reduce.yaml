lab: reduce
title: Reduction at the hardware's limit
variants: [cub, coarse]
params: {n: 2^28}
