cases: {n: [1, 255, 256, 257, 5003]}
tasks:
  cuda:
