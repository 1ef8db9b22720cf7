lab: reduce
params: {n: 2^24}
