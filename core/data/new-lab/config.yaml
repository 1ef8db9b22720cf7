lab: NEWLAB
params:
  n: {from: 1e3, to: 1e7, times: 10}
