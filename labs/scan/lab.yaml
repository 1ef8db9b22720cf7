cases:
  one_block:
    - n: [1, 2, 3, 31, 32, 33, 255, 256]
    - {n: [1, 97], signs: [positive, negative]}
  many_blocks:
    - n: [257, 511, 512, 513, 1023, 1024, 1025, 2047, 2049, 8191, 8193]
    - {n: 4099, signs: [positive, negative]}
  large: {n: [65537, 4_200_007]}
classic: {n: 2^24}
hidden:
  one_block: {n: 101}
  many_blocks: {n: 5003}

tasks:
  scan:
    help: an exclusive scan of any length, with work in proportion to it
    solution: blocks
    function: scan
    forbid: [cub, thrust]
    points: {one_block: 2, many_blocks: 2, large: 2}
    require:
      spread:
        threads: {at_least: 100}
        bytes_copied: {at_most: 26_000}  # a tenth of the values
        params: {n: 65536}
        points: 2
        help: Give each part of the array a block of its own, and keep the values on the GPU.
      efficient:
        load_bytes: {at_most: 25%, of: doubling}
        params: {n: 65536}
        points: 2
        help: Let each block scan its part on the chip, so that a value goes through global memory only a few times.
    speed: {points: 5, against: blocks, params: {n: 2^24}, metric: kernel, full: 0.7, zero: 0.2}
    finding_hints:
      shifted: The scan is exclusive, so sums[0] is 0 and sums[i] leaves out x[i].
    hints:
      - Start with one block. In shared memory, each element adds the one 1 before it, then 2, then 4. Read, wait, write, wait.
      - With many blocks, each also writes its total to an array. A block's sums then lack only the totals of the blocks before it.
      - That is an exclusive scan of the totals, so call your own function on them. Then a second kernel adds each block's start to its sums.
    mistakes:
      inclusive.cu: shifted
      one_barrier.cu: shared-race

  compact:
    help: keep the positive values, in their order
    solution: blocks
    function: compact
    forbid: [cub, thrust]
    points: {one_block: 2, many_blocks: 2, large: 2}
    require:
      spread:
        threads: {at_least: 100}
        bytes_copied: {at_most: 26_000}
        params: {n: 65536}
        points: 4
        help: Let a scan on the GPU tell each thread where its value goes.
    hints:
      - A value's place in kept is the number of positive values before it.
      - Write a flag for each value, 1 or 0, and scan the flags with a copy of your scan.
      - Each thread whose flag is 1 stores its value at its sum. The count is the last sum plus the last flag.
    mistakes:
      last_flag_forgotten.cu: mismatch
      atomic_places.cu: global-race
