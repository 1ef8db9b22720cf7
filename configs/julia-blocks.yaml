lab: julia
title: Julia set against the number of blocks
variants: [acc, acc_pinned, acc_async]
params:
  n: 4096
  blocks: [1, 2, 4, 8, 16, 32]
