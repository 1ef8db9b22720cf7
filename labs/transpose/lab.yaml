cases:
  whole_tiles:
    - size: [32, 64, 128]
    - {rows: 32, columns: 96}
    - {rows: 128, columns: 64}
  squares: {size: [1, 2, 7, 31, 33, 63, 65]}
  rectangles:
    - {rows: [1, 3, 37], columns: [5, 67]}
    - {rows: [255, 257, 1025], columns: 3}
    - {rows: 3, columns: [255, 257, 1025]}
    - {rows: 1021, columns: 769}
classic: {size: 4096}
hidden:
  whole_tiles: {rows: 192, columns: 64}
  squares: {size: 47}
  rectangles: [{rows: 70, columns: 9}, {rows: 9, columns: 70}]

tasks:
  tiled:
    help: turn tiles in shared memory, so that loads and stores both coalesce
    solution: padded
    forbid: [cublas]
    points: {whole_tiles: 2, squares: 1, rectangles: 2}
    require:
      spread:
        threads: {at_least: 100}
        params: {size: 256}
        points: 1
        help: Give each tile a block of its own.
      coalesced:
        load_sectors: {at_most: 200%, of: naive}
        store_sectors: {at_most: 25%, of: naive}
        params: {size: 256}
        points: 2
        help: Let neighbouring threads touch neighbouring addresses in both matrices. Only the tile is read by columns.
      banks:
        shared_memory: true
        bank_conflicts: {at_most: 25%, of: tiled}
        params: {size: 256}
        points: 2
        help: Turn a tile in shared memory, laid out so that one of its columns does not lie in one bank.
    speed: {points: 5, against: padded, params: {size: 4096}, metric: kernel, full: 0.8, zero: 0.4}
    hints:
      - A warp should load a row of in and store a row of out. A row of out is a column of the tile.
      - Load tile[y][x], wait at a barrier, then store tile[x][y]. The tile that starts at (top, left) in `in` starts at (left, top)
        in `out`, so the two halves need different tests of the bounds.
      - Word w of shared memory is in bank w % 32. Declare the tile with 33 floats in a row, and use only 32 of them.
    mistakes:
      no_barrier.cu: shared-race
      one_test_for_both.cu: global-race
      no_padding.cu: requirement-unmet
