// failed: transposed
// Each thread computes two rows of a column, from tiles in dynamic shared memory.
__global__ void multiply(const float* a, const float* b, float* c, int m, int n, int k) {
  extern __shared__ float tiles[];
  float(*tile_a)[8] = (float(*)[8])tiles, (*tile_b)[8] = tile_a + 16;
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y,
            column = blockIdx.x * 8 + x;
  float sums[2] = {};
  for (int from = 0; from < k; from += 8) {
    for (int r = 0; r < 16; r += 8)
      tile_a[y + r][x] = row + r < m && from + x < k ? a[(row + r) * k + from + x] : 0;
    tile_b[y][x] = from + y < k && column < n ? b[(from + y) * n + column] : 0;
    __syncthreads();
    for (int l = 7; l >= 0; --l)
      sums[0] += tile_a[y][l] * tile_b[l][x], sums[1] += tile_a[y + 8][l] * tile_b[l][x];
    __syncthreads();
  }
  for (int r = 0; r < 2; ++r) {
    if (row + 8 * r < m && column < n) c[column * m + row + 8 * r] = sums[r];
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply<<<dim3((n + 7) / 8, (m + 15) / 16), dim3(8, 8), 24 * 8 * sizeof(float)>>>(a, b, c, m, n,
                                                                                     k);
}
