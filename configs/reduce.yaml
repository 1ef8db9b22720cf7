lab: reduce
params:
  n: [1e4, 1e6, 2^24]
timing: {max_seconds: 0.5}
