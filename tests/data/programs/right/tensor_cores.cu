#include <mma.h>

#include "../helpers.cuh"

using namespace nvcuda::wmma;

template <int M, int N, class T, class Sum, class LayoutB>
__global__ void product(const T* a, const T* b, Sum* c, layout_t layout) {
  fragment<matrix_a, M, N, 16, T, row_major> left;
  fragment<matrix_b, M, N, 16, T, LayoutB> right;
  fragment<accumulator, M, N, 16, Sum> sums;
  load_matrix_sync(sums, c, 32, layout);
  for (int step = 0; step < 32; step += 16) {
    load_matrix_sync(left, a + step, 32);
    load_matrix_sync(right, b + step, 32);
    mma_sync(sums, left, right, sums);
  }
  for (int e = 0; e < sums.num_elements; ++e) sums.x[e] *= 2;
  store_matrix_sync(c, sums, 32, layout);
}

template <int M, int N, class T, class Sum, class LayoutB>
void test(layout_t layout) {
  std::vector<T> values(2048);
  for (int i = 0; i < 2048; ++i) values[i] = T(i * 7 % 11 - 3);
  T* a = counting<T>(2048);
  cudaMemcpy(a, values.data(), 2048 * sizeof(T), cudaMemcpyHostToDevice);
  Sum* c = counting<Sum>(1024);
  product<M, N, T, Sum, LayoutB><<<1, 32>>>(a, a + 64, c, layout);
  print(c, 1024);
}

int main() {
  test<16, 16, half, float, col_major>(mem_row_major);
  test<32, 8, half, float, row_major>(mem_col_major);
  test<8, 32, __nv_bfloat16, float, col_major>(mem_row_major);
  test<16, 16, signed char, int, row_major>(mem_row_major);
}
