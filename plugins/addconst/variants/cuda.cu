// The whole array on one GPU.
#include "slice.cuh"

void addconst(int* a, std::size_t n, int b) { add_on_gpu(a, n, b); }
