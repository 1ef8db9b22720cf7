cases: {n: [1, 255, 257, 20_011]}
tasks:
  cuda:
    mistakes: {no_atomic.cu: global-race}
