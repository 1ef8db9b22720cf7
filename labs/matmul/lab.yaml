cases:
  whole_tiles:
    - size: [16, 32, 64, 128]
    - {m: 32, n: 32, k: [16, 48]}
    - {m: 16, n: 48, k: 32}
    - {m: 48, n: 16, k: 32}
  squares: {size: [1, 2, 3, 15, 17, 31, 33]}
  rectangles:
    - {m: 2, n: 3, k: 4}
    - {m: 32, n: 32, k: [8, 24]}
    - {m: 19, n: 37, k: 16}
    - {m: 200, n: 150, k: 2}
    - {m: [255, 256, 257, 1023, 1024, 1025], n: 5, k: 7}
    - {m: 5, n: [255, 256, 257, 1023, 1024, 1025], k: 7}
    - {m: 5, n: 7, k: [255, 256, 257, 1023, 1024, 1025]}
    - {m: 23, n: 29, k: 131, inputs: large}
    - {m: 509, n: 521, k: 257}
classic: {size: 1024}
hidden:
  whole_tiles: {m: 80, n: 32, k: 16}
  squares: {size: 47}
  rectangles:
    - {m: 70, n: 9, k: 35}
    - {m: 9, n: 70, k: 35}

tasks:
  openmp:
    help: share the rows among the cores, and read memory in order
    forbid: [cblas, openblas]
    points: {whole_tiles: 3, squares: 3, rectangles: 4}
    hints:
      - Each row of c needs one row of a and all of b, and no other row of c.
      - Share the outer loop among the threads. Declare every other variable inside it, so that each thread has its own.
      - With the loops in the order i, l, j, the inner one walks along a row of b and a row of c. Set that row of c to
        zero first, then add a[i * k + l] * b[l * n + j] to c[i * n + j].
    mistakes:
      output_not_cleared.cpp: uses-old-output

  tiled:
    help: a block of threads loads tiles into shared memory, and uses each value many times
    forbid: [cublas, cblas, cutlass]
    points: {whole_tiles: 2, squares: 2, rectangles: 2}
    require:
      spread:
        threads: {at_least: 100}
        params: {size: 256}
        points: 1
        help: Give each element of c, or each small patch of it, a thread of its own.
      reuse:
        load_bytes: {at_most: 25%, of: naive}
        params: {size: 256}
        points: 3
        help: Reuse what is loaded. A block's threads need the same rows of a and columns of b, so let them load tiles
          into shared memory together.
    speed: {points: 5, against: tiled, params: {size: 1024}, metric: kernel, full: 0.8, zero: 0.4}
    hints:
      - Get it right without shared memory first. One thread computes one element; x runs along the columns and y down the rows.
      - In each step along k, every thread loads one element of a's tile and one of b's. Where a tile sticks out of its
        matrix, store a zero. Such threads must still reach the barriers.
      - A step is load, __syncthreads(), 16 multiply-adds from the tiles, __syncthreads(). Round the number of steps
        and both sides of the grid up, and write c only if the row is under m and the column under n.
    mistakes:
      second_barrier_missing.cu: shared-race
      no_edge_guards.cu: out-of-bounds
      grid_axes_swapped.cu: only-not-square
      last_tile_dropped.cu: only-not-multiple
      no_reuse.cu: requirement-unmet

  cublas:
    help: one call to the library, which is column-major
    points: {whole_tiles: 3, squares: 3, rectangles: 3}
    require:
      spread:
        threads: {at_least: 100}
        params: {size: 128}
        points: 1
        help: Let the library compute the product.
    finding_hints:
      inputs-swapped: The result is B times A. cuBLAS is column-major, and these matrices are row-major.
      transposed: cuBLAS writes its result column-major, and c must be row-major.
    hints:
      - Read as column-major, the memory of a row-major matrix holds its transpose.
      - The transpose of A times B is the transpose of B times the transpose of A. So nothing needs to be moved.
      - Ask for an n by m product with no transposing. Pass b first, with leading dimension n, then a with k, and c with n.
    mistakes:
      row_major_unchanged.cu: inputs-swapped
