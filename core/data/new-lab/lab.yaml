cases: {n: [1, 31, 32, 33, 255, 256, 257, 1024, 100_003]}
hidden: {n: [769, 5003]}
tasks:
  cuda:
    help: write the kernel, and launch it
    points: 8
    require:
      spread: {threads: {at_least: 100}, points: 2}
    hints: [Give each element a thread of its own., Round the grid up and stop the threads past the end.]
    mistakes: {no_bounds_check.cu: out-of-bounds}
