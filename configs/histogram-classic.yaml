lab: histogram
params: {n: 2^26, inputs: [uniform, skewed]}
