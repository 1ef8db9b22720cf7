# Sizes and peaks are NVIDIA's. The L2 cache's speed, the latencies and the last three are rough.
title: NVIDIA T4
calibrated: false
capability: 75
multiprocessors: 40
threads_per_multiprocessor: 1024
blocks_per_multiprocessor: 16
shared_kib_per_multiprocessor: 64
l2_mib: 4
clock_ghz: 1.59
float_tflops: 8.1
double_tflops: 0.254
tensor_tflops: 65
memory_gb_per_s: 320
link_gb_per_s: 15.8
l2_gb_per_s: 1270
memory_latency_ns: 300
l2_latency_ns: 120
block_start_ns: 1.5
contended_atomic_ns: 2.2
scattered_atomic_ns: 0.04
