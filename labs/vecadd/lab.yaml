cases:
  tiny: {n: [1, 2, 31, 32, 33]}
  blocks: {n: [64, 128, 255, 256, 257, 512, 1000, 1023, 1024, 1025, 2048, 4096, 10_007]}
  large: {n: [300_007, 2_000_003]}
classic: {n: [20M, 200M]}
hidden:
  tiny: {n: 7}
  blocks: {n: [769, 3072, 5003]}
  large: {n: 65_539}

tasks:
  openmp:
    help: share the loop among the CPU's cores
    points: {tiny: 2, blocks: 4, large: 4}
    hints:
      - No element depends on another, so the iterations can run in any order and on any thread.
      - One directive before the loop both starts the threads and shares out the iterations.
      - Put `#pragma omp parallel for` on the line before a plain loop from 0 to n.
    mistakes:
      share_rounded_down.cpp: remainder-dropped
      no_parallel_region.cpp: not-parallel

  cuda:
    help: allocate, copy in, launch a kernel, copy back
    points: {tiny: 2, blocks: 3, large: 3}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 100_000}
        points: 2
        help: Give each element a thread of its own, in many blocks.
    hints:
      - The GPU has its own memory. A kernel can use only what cudaMalloc gave you, and cudaMemcpy moves data there and back.
      - A thread finds its element from its block's number, the block's size and its own number in the block. All sizes
        that you give to cudaMalloc and cudaMemcpy are in bytes.
      - Launch (n + 255) / 256 blocks of 256 threads. In the kernel, i is blockIdx.x * blockDim.x + threadIdx.x, and
        only threads with i < n may touch the vectors.
    mistakes:
      grid_rounded_down.cu: tail-unwritten
      thread_index_only.cu: first-block-only
      no_bounds_check.cu: out-of-bounds
      count_for_bytes.cu: elements-for-bytes
      host_pointer_to_kernel.cu: host-pointer
      computes_on_cpu.cu: not-on-gpu
      one_thread.cu: requirement-unmet

  streams:
    help: cut the vectors into chunks, so that copies in and out overlap
    points: {tiny: 1, blocks: 3, large: 3}
    require:
      spread:
        threads: {at_least: 100}
        params: {n: 100_000}
        points: 1
        help: Give each element a thread of its own, in many blocks.
      overlap:
        copies_overlap: true
        params: {n: [100_000, 20M]}  # the second is for large chunks
        points: 2
        help: Give neighbouring chunks different streams, use cudaMemcpyAsync, and wait only after all are queued.
    speed: {points: 5, against: streams, params: {n: 50M}, full: 0.8, zero: 0.65}
    hints:
      - Work in one stream runs in order. Work in different streams may run at the same time, or in any order.
      - All four steps of one chunk (two copies in, the kernel, the copy out) belong in one stream. Give the next chunk another.
      - Use cudaMemcpyAsync, and name the stream as the fourth value between <<< and >>>. The last chunk is shorter.
        Wait for every stream before you return.
    mistakes:
      copy_on_other_stream.cu: unordered
      returns_without_waiting.cu: not-waited
      waits_for_each_chunk.cu: requirement-unmet
