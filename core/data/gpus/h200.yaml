title: NVIDIA H200
calibrated: true
accuracy: within 1.5 times for 73% of 41 test kernels, and within 2 times for 90%
capability: 90
multiprocessors: 132
threads_per_multiprocessor: 2048
blocks_per_multiprocessor: 32
shared_kib_per_multiprocessor: 228
l2_mib: 60
clock_ghz: 1.98
float_tflops: 60.8
double_tflops: 33.2
tensor_tflops: 644
memory_gb_per_s: 4160
l2_gb_per_s: 8244
memory_latency_ns: 344
l2_latency_ns: 146
block_start_ns: 0.61
contended_atomic_ns: 1.77
scattered_atomic_ns: 0.0099
link_gb_per_s: 55
