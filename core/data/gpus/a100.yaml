# Sizes and peaks are NVIDIA's. The L2 cache's speed, the latencies and the last three are rough.
title: NVIDIA A100 (40 GB)
calibrated: false
capability: 80
multiprocessors: 108
threads_per_multiprocessor: 2048
blocks_per_multiprocessor: 32
shared_kib_per_multiprocessor: 164
l2_mib: 40
clock_ghz: 1.41
float_tflops: 19.5
double_tflops: 9.7
tensor_tflops: 312
memory_gb_per_s: 1555
link_gb_per_s: 31.5
l2_gb_per_s: 4500
memory_latency_ns: 400
l2_latency_ns: 150
block_start_ns: 0.9
contended_atomic_ns: 2.5
scattered_atomic_ns: 0.016
