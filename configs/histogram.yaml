lab: histogram
params:
  n: [1e5, 1e6, 1e7]
  inputs: [uniform, skewed]
timing: {max_seconds: 0.5}
