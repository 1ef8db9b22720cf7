lab: transpose
params:
  size: [250, 1000, 4000]
timing: {max_seconds: 0.5}
