cases:
  even: {n: [4, 8, 12, 32, 256, 1024]}
  ragged: {n: [1, 2, 6, 31, 33, 255, 257, 1023, 1025]}
  constants:
    - {n: 64, c_re: -0.5, c_im: 0.5, max_iter: 200}
    - {n: 100, c_re: 0.285, c_im: 0.01, max_iter: 33}
    - {n: 48, c_re: -1, c_im: 0, max_iter: [1, 2]}
    - {n: 2048, c_re: -0.8, c_im: 0.156, max_iter: 16}
classic: {n: 8192}
hidden:
  even: {n: 160}
  ragged: {n: 211}
  constants: {n: 96, c_re: -0.4, c_im: 0.6, max_iter: 75}

finding_hints:
  transposed: The row i gives the real part of z, and the column j the imaginary part.

tasks:
  openacc:
    help: one parallel region computes the image
    solution: acc
    points: {even: 3, ragged: 3, constants: 2}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 256, max_iter: 2}
        points: 2
        help: Share both loops, with `gang` and `vector` or with `collapse(2)`.
    hints:
      - Write the two loops for the CPU first, and check them. Then add directives.
      - The image is only written, so it needs to be copied one way. A pointer has no size, so the clause must give the range.
      - Put `#pragma acc parallel loop gang copyout(image[0:n * n])` before the loop over rows, and `#pragma acc loop vector`
        before the loop over columns.
    mistakes:
      image_on_the_stack.cpp: stack-overflow

  async:
    help: one block of rows is copied back while the next is computed
    solution: acc_async
    points: {even: 3, ragged: 2, constants: 2}
    require:
      spread:
        threads: {at_least: 16}
        params: {n: [256, 2048], max_iter: 2}
        points: 1
        help: Share both loops, with `gang` and `vector` or with `collapse(2)`.
      overlap:
        copies_overlap: true
        params: {n: [256, 4096], max_iter: 2}  # the second is for large blocks
        points: 2
        help: Put each block's loop and its update in that block's own async queue, and wait only after all are queued.
    speed: {points: 5, against: acc_async, params: {n: 8192}, full: 0.6, zero: 0.2}
    hints:
      - A data region around everything keeps the image on the GPU. Inside it, loop over blocks of rows on the host.
      - For each block, run a parallel loop, then update that block's rows on the host. Both go in the block's own queue.
      - Block b of B has the rows from n * b / B up to n * (b + 1) / B. Use create for the data region, async(b) on the
        loop and on `update self(image[first * n:rows * n])`, and `#pragma acc wait` before the region ends.
    mistakes:
      last_rows_dropped.cpp: rows-unwritten
