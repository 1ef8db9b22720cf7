lab: scan
params: {n: 2^24}
