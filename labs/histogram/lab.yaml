cases:
  uniform: {n: [1, 2, 15, 17, 255, 256, 257, 1023, 1025, 8191, 8193, 1_100_009]}
  skewed: {n: [3, 257, 4099, 70001], inputs: skewed}
classic: {n: 2^26}
hidden:
  uniform: {n: 5003}
  skewed: {n: 1031, inputs: skewed}

tasks:
  shared:
    help: each block counts into bins of its own, in shared memory
    forbid: [cub, thrust]
    points: {uniform: 3, skewed: 3}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 2^20}
        points: 1
        help: Share the bytes among many blocks.
      private:
        shared_memory: true
        params: {n: 2^20}
        points: 3
        help: Count into a copy of the bins in shared memory, and add that to the result when the block is done.
    speed: {points: 5, against: shared, params: {n: 2^26, inputs: [uniform, skewed]}, metric: kernel, full: 0.7, zero: 0.1}
    hints:
      - Get it right first with one atomicAdd on bins for each byte.
      - Shared memory starts with any values. Clear the block's 256 bins, wait, count, wait, and add each bin to the result with an atomic.
      - That last step is 256 atomics for each block, so it pays only if a block counts thousands of bytes. Launch at most about a thousand
        blocks, and let each thread step through x by the size of the grid.
    mistakes:
      no_atomic.cu: global-race
      not_cleared.cu: uninitialized-read
      global_only.cu: requirement-unmet
