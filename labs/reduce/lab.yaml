cases:
  one_block: {n: [1, 2, 3, 31, 32, 33, 127, 255, 256]}
  many_blocks: {n: [257, 511, 512, 513, 1023, 1024, 1025, 2049, 8191, 8193]}
  large: {n: [65537, 1_100_009]}
classic: {n: 2^24}
hidden:
  one_block: {n: 97}
  many_blocks: {n: 5003}

tasks:
  tree:
    help: each block adds its values as a tree in shared memory
    forbid: [cub, thrust, cublas]
    points: {one_block: 2, many_blocks: 2, large: 2}
    require:
      on_the_gpu:
        threads: {at_least: 100}
        bytes_copied: {at_most: 210_000}  # a twentieth of the values
        params: {n: 2^20}
        points: 2
        help: Let many threads do the adding, so that the host gets only a few sums.
      tree:
        shared_memory: true
        shared_lanes: {at_least: 10}
        atomics: {at_most: 65536}
        params: {n: 2^20}
        points: 2
        help: Add in shared memory, level by level, and let the threads that still add be the first ones of the block, with no gaps between them.
    hints:
      - Each thread puts one value into a shared array, or 0 if there is none for it. Then halve the number of sums, again and again.
      - With `half` from half the block down to 1, thread t adds element t + half to element t, if t is under half. Each level
        needs a barrier, and every thread must reach it.
      - Blocks cannot wait for each other. Have each write its sum to an array, and launch the kernel again on that array until one value is left.
    mistakes:
      barrier_in_branch.cu: divergent-barrier
      one_pass_only.cu: terms-missing
      divergent.cu: requirement-unmet

  shuffle:
    help: each warp adds in registers, with shuffles
    forbid: [cub, thrust, cublas]
    points: {one_block: 2, many_blocks: 2, large: 2}
    require:
      on_the_gpu:
        threads: {at_least: 100}
        bytes_copied: {at_most: 210_000}  # a twentieth of the values
        params: {n: 2^20}
        points: 2
        help: Let many threads do the adding, so that the host gets only a few sums.
      shuffles:
        shuffles: {at_least: 100}
        params: {n: 2^20}
        points: 2
        help: Let the lanes of a warp add with __shfl_down_sync.
    speed: {points: 5, against: coarse, params: {n: 2^24}, metric: kernel, full: 0.8, zero: 0.2}
    hints:
      - __shfl_down_sync(0xffffffff, value, d) gives the value of the lane d places higher. Five of those add a warp.
      - All 32 lanes must call it, so no thread may return early. Lane 0 of each warp leaves its sum in shared memory, and the first warp adds those.
      - For speed, launch fewer threads and let each add many values first, a whole block or grid apart so that loads still coalesce.
    mistakes:
      early_return.cu: idle-lane
