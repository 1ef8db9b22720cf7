cases: {matrix: data/small.mtx}
tasks:
  cuda:
