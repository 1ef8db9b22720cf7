lab: matmul
title: Matrix product, CPU against GPU
params:
  size: {from: 32, to: 512, times: 2}
timing: {max_seconds: 0.5}
