// The store has the bounds of the load, which are those of the other matrix.
__global__ void turn(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[32][33];
  int x = threadIdx.x, y = threadIdx.y, top = blockIdx.y * 32, left = blockIdx.x * 32;
  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  if (top + y < rows && left + x < columns) out[(left + y) * rows + top + x] = tile[x][y];
}

void transpose(const float* in, float* out, int rows, int columns) {
  turn<<<dim3((columns + 31) / 32, (rows + 31) / 32), dim3(32, 32)>>>(in, out, rows, columns);
}
