cases:
  whole_tiles: {height: 32, width: [32, 64], radius: [0, 1, 3]}
  edges:
    - {height: [1, 2, 7], width: [1, 5], radius: 1}
    - {height: [15, 17, 33], width: [31, 37], radius: 2}
    - {height: [3, 67], width: [2, 65], radius: 4}
  wide_windows:
    - {height: 19, width: 23, radius: [5, 6, 7, 8]}
    - {height: 3, width: 5, radius: 8}
    - {height: 67, width: 35, radius: 8}
  picture: {height: 240, width: 320, radius: 2, inputs: image}
classic: {height: 2160, width: 3840, radius: 3}
hidden:
  edges: {height: 41, width: 13, radius: 3}
  wide_windows: {height: 13, width: 47, radius: 7}

tasks:
  tiled:
    help: a tile and its halo in shared memory, and the weights in constant memory
    solution: constant
    points: {whole_tiles: 2, edges: 2, wide_windows: 1, picture: 1}
    require:
      spread:
        threads: {at_least: 100}
        params: {height: 128, width: 128, radius: 3}
        points: 1
        help: Give each tile of the picture a block of its own.
      halo:
        shared_memory: true
        load_bytes: {at_most: 60%, of: naive}
        params: {height: 128, width: 128, radius: 3}
        points: 2
        help: Let a block load its tile and the border around it once, and take all windows from shared memory.
      constant:
        constant_memory: true
        params: {height: 128, width: 128, radius: 3}
        points: 1
        help: Copy the weights to a __constant__ array before the launch.
    speed: {points: 5, against: constant, params: {height: 2160, width: 3840, radius: 3}, metric: kernel, full: 0.6, zero: 0.2}
    finding_hints:
      input-transposed: The first index of the weights goes down the window, and the second across.
    hints:
      - Get it right without shared memory first. Clamp the row and the column of every pixel that you read, and sum in floats.
      - A tile of 16 by 16 needs 16 + 2 * radius pixels each way. Size the array for max_radius, and let each thread load several in a loop.
        Threads outside the picture must load too, and reach the barrier.
      - Element (y, x) of the array is the pixel at (top - radius + y, left - radius + x), clamped. A thread's window then starts at
        (threadIdx.y, threadIdx.x). The weights are on the GPU, so give cudaMemcpyToSymbol the direction cudaMemcpyDeviceToDevice.
    mistakes:
      zeros_outside.cu: mismatch
      halo_not_loaded.cu: uninitialized-read
