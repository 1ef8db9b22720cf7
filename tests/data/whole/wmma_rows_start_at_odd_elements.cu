// failed: misaligned
#include <mma.h>

using namespace nvcuda;

__global__ void square(const half* matrix, float* result) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> product;
  wmma::fill_fragment(product, 0);
  wmma::load_matrix_sync(a, matrix, 17);
  wmma::load_matrix_sync(b, matrix, 17);
  wmma::mma_sync(product, a, b, product);
  wmma::store_matrix_sync(result, product, 16, wmma::mem_row_major);
}

int main() {
  half* matrix;
  float* result;
  cudaMalloc(&matrix, 16 * 17 * sizeof(half));
  cudaMemset(matrix, 0, 16 * 17 * sizeof(half));
  cudaMalloc(&result, 16 * 16 * sizeof(float));
  square<<<1, 32>>>(matrix, result);
  return cudaDeviceSynchronize() != cudaSuccess;
}
