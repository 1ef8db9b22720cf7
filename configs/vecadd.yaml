lab: vecadd
title: Vector add, CPU against GPU
params:
  n: {from: 1e3, to: 1e7, times: 10}
timing: {max_seconds: 0.5}
