cases:
  one_step: {n: [3, 4, 7, 31, 33], steps: 1}
  many_steps:
    - {n: [5, 32], steps: [2, 3, 10]}
    - {n: [1, 2], steps: 2}
    - {n: [127, 129], steps: 3}
  large: {n: 1031, steps: 2}
classic: {n: 1024, steps: 50}
hidden:
  one_step: {n: 19, steps: 1}
  many_steps: {n: 23, steps: [4, 7]}

tasks:
  openacc:
    help: all steps on the GPU, within one data region
    points: {one_step: 2, many_steps: 3, large: 1}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 128, steps: 4}
        points: 1
        help: Share both loops, with `gang` and `vector` or with `collapse(2)`.
      stays:
        bytes_copied: {at_most: 170_000}  # five grids
        params: {n: 64, steps: 20}
        points: 3
        help: Put a data region around the loop over steps, so that the grids are copied once and not in every step.
    speed: {points: 5, against: openacc, params: {n: 1024, steps: 50}, full: 0.5, zero: 0.1}
    hints:
      - The starter is right on the CPU. Put `#pragma acc parallel loop` before each of its two pairs of loops, with the arrays' ranges in data clauses.
      - All iterations update `change`, so it needs `reduction(max:change)`, on every loop that is shared.
      - Put `#pragma acc data copy(grid[0:n * n]) create(next[0:n * n])` before the loop over steps. The regions within then copy nothing.
    mistakes:
      no_reduction.c: missing-reduction
      not_copied_back.c: not-copied-back
      copies_each_step.c: requirement-unmet
