// passed
#include <cuda.h>
#include <device_launch_parameters.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

using namespace std;

#define TRY(call)                                                                   \
  do {                                                                              \
    if (cudaError_t error = (call)) throw runtime_error(cudaGetErrorString(error)); \
  } while (0)

template <class T>
struct OnGpu {
  T* data = nullptr;
  explicit OnGpu(size_t count) { TRY(cudaMalloc((void**)&data, count * sizeof(T))); }
  ~OnGpu() { cudaFree(data); }
};

// Two elements at a time, and the odd one at the end.
template <int Threads>
__global__ void __launch_bounds__(Threads) add(double* z, const double* y, long n) {
  for (long i = blockIdx.x * Threads + threadIdx.x; i < n / 2; i += gridDim.x * Threads) {
    double2 sum = reinterpret_cast<double2*>(z)[i];
    const double2 other = __ldg(reinterpret_cast<const double2*>(y) + i);
    sum.x += other.x, sum.y += other.y;
    reinterpret_cast<double2*>(z)[i] = sum;
  }
  if (n % 2 && blockIdx.x + threadIdx.x == 0) z[n - 1] += y[n - 1];
}

extern "C" void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  cudaDeviceProp properties;
  TRY(cudaGetDeviceProperties(&properties, 0));
  OnGpu<double> a(n), b(n);
  vector<double> back(n);
  TRY(cudaMemcpy(a.data, x, n * sizeof *x, cudaMemcpyDefault));
  TRY(cudaMemcpy(b.data, y, n * sizeof *y, cudaMemcpyDefault));
  add<96><<<min(properties.multiProcessorCount * 2, 64), 96>>>(a.data, b.data, n);
  TRY(cudaGetLastError());
  TRY(cudaMemcpy(back.data(), a.data, n * sizeof *z, cudaMemcpyDefault));
  copy(back.begin(), back.end(), z);
}

int main() {
  double x = 1, y = 2, z;
  vecadd(&x, &y, &z, 1);
  cout << z << endl;
}
