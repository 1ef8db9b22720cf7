lab: vecadd
title: Vector add against the block size
variants: [serial, pinned, vectorized]
params:
  n: 2e7
  block: {from: 32, to: 1024, times: 2}
