cases:
  tiny: {n: [1, 2, 5, 31, 32, 33]}
  blocks:
    - n: [255, 256, 257, 1023, 1024, 1025, 10_007, 24_576]
    - {n: 768, b: -40}
  large: {n: 1_048_577}
classic: {n: 2^26}
hidden:
  tiny: {n: 11, b: 9}
  blocks: {n: [1543, 6144], b: -7}

tasks:
  multi_gpu:
    help: a host thread and a slice for each GPU
    points: {tiny: 2, blocks: 3, large: 3}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 98_304}
        points: 2
        help: Give each element a thread of its own, in many blocks.
    hints:
      - Ask cudaGetDeviceCount how many GPUs there are, and start that many OpenMP threads. Each then does the whole
        single-GPU job on its own slice.
      - The current device belongs to the host thread, so cudaSetDevice goes inside the parallel region.
      - Thread t of T can take the elements from n * t / T up to n * (t + 1) / T. That leaves none over. A slice may be
        empty, and CUDA refuses a launch of no blocks.
    mistakes:
      remainder_dropped.cu: remainder-dropped
      device_set_outside_threads.cu: idle-gpus
