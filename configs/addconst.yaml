lab: addconst
title: Add a constant, CPU against GPU
params:
  n: {from: 2^10, to: 2^26, times: 16}
timing: {max_seconds: 0.5}
