// Multiply a vector by a dense matrix, in double precision.
#include "../inputs.cuh"

constexpr int kRows = 5000;
constexpr int kColumns = 3000;
constexpr int kBlock = 128;

// One thread for each row: few warps, and strided loads.
__global__ void matvec_thread_per_row(const double* matrix, const double* x, double* y, int rows,
                                      int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  double sum = 0.0;
  for (int i = 0; i < columns; ++i) sum += matrix[row * columns + i] * x[i];
  y[row] = sum;
}

// One warp for each row, combined by shuffles.
__global__ void matvec_warp_per_row(const double* matrix, const double* x, double* y, int rows,
                                    int columns) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  double sum = 0.0;
  for (int i = threadIdx.x; i < columns; i += kWarp) sum += matrix[row * columns + i] * x[i];
  for (int gap = kWarp / 2; gap > 0; gap /= 2) sum += __shfl_down_sync(kAllLanes, sum, gap);
  if (threadIdx.x == 0) y[row] = sum;
}

// One block for each row, loading pairs and combining in shared memory.
__global__ void matvec_block_per_row(const double2* __restrict__ matrix,
                                     const double2* __restrict__ x, double* __restrict__ y,
                                     int pairs) {
  __shared__ double sums[kBlock];
  int t = threadIdx.x;
  double sum = 0.0;
  for (int i = t; i < pairs; i += kBlock) {
    double2 entries = matrix[blockIdx.x * pairs + i];
    double2 factors = x[i];
    sum += entries.x * factors.x + entries.y * factors.y;
  }
  sums[t] = sum;
  for (int half = kBlock / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) sums[t] += sums[t + half];
  }
  if (t == 0) y[blockIdx.x] = sums[0];
}

double* device_doubles(Random& random, int count) {
  std::vector<double> values(count);
  for (double& value : values) value = random.between(-1.0f, 1.0f);
  return to_device(values);
}

int main() {
  Random random(25);
  double* matrix = device_doubles(random, kRows * kColumns);
  double* x = device_doubles(random, kColumns);
  double* y = device_zeros<double>(kRows);
  matvec_thread_per_row<<<blocks_for(kRows, 256), 256>>>(matrix, x, y, kRows, kColumns);
  matvec_warp_per_row<<<blocks_for(kRows, 8), dim3(kWarp, 8)>>>(matrix, x, y, kRows, kColumns);
  matvec_block_per_row<<<kRows, kBlock>>>(reinterpret_cast<double2*>(matrix),
                                          reinterpret_cast<double2*>(x), y, kColumns / 2);
  finish();
}
