# Sizes and peaks are NVIDIA's, at a clock that each laptop's maker may change. The L2 cache's speed,
# the latencies and the last three are rough.
title: NVIDIA GeForce RTX 4060 Laptop
calibrated: false
capability: 89
multiprocessors: 24
threads_per_multiprocessor: 1536
blocks_per_multiprocessor: 24
shared_kib_per_multiprocessor: 100
l2_mib: 32
clock_ghz: 1.89
float_tflops: 11.6
double_tflops: 0.181
tensor_tflops: 23.2
memory_gb_per_s: 256
link_gb_per_s: 15.8
l2_gb_per_s: 1400
memory_latency_ns: 300
l2_latency_ns: 140
block_start_ns: 1.5
contended_atomic_ns: 1.9
scattered_atomic_ns: 0.04
