cases:
  short_rows: {rows: [1, 5], columns: [1, 2, 7, 31, 32, 33]}
  long_rows:
    - {rows: 3, columns: [255, 256, 257, 1023, 1024, 1025, 4099]}
    - {rows: 2, columns: [32767, 32768]}
  many_rows: [{rows: 257, columns: 24}, {rows: 509, columns: 521}]
  large_values: {rows: 24, columns: [1, 37, 1032, 2053], inputs: large}
classic: {rows: 4096, columns: 4096}
hidden:
  short_rows: {rows: 11, columns: 19}
  long_rows: {rows: 2, columns: 2053}
  large_values: {rows: 11, columns: 263, inputs: large}

tasks:
  rows:
    help: a block for each row, stable for any values
    forbid: [cudnn]
    points: {short_rows: 2, long_rows: 2, many_rows: 1, large_values: 2}
    require:
      shared_rows:
        threads: {at_least: 100}
        load_sectors: {at_most: 25%, of: naive}
        params: {rows: 64, columns: 1024}
        points: 3
        help: Let the threads of a block or a warp share one row, with neighbouring threads on neighbouring values.
    speed: {points: 5, against: wide, params: {rows: 4096, columns: 4096}, metric: kernel, full: 0.7, zero: 0.2}
    finding_hints:
      nan: An exponential in float is infinite from 89 on, and 0 below -104.
    hints:
      - Block r takes row r, and each of its threads every 256th value. Convert to float when you load, and back only when you store.
      - There are two reductions, for the maximum and for the sum, and every thread needs the result of each. A thread with no value gives -INFINITY to the first and 0 to the second.
      - If both use one shared array, put a barrier between reading the maximum and writing the sums.
    mistakes:
      no_maximum.cu: nan
      first_for_maximum.cu: nan
      sum_in_half.cu: mismatch
      thread_for_a_row.cu: requirement-unmet
