// NVIDIA's own tuned transform: the yardstick for the other kernels. Older toolkits have it only in
// Thrust.
#include <cstddef>
#include <gpulab/cuda_check.hpp>

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  CUDA_CHECK(cub::DeviceTransform::Transform(cuda::std::make_tuple(x, y), z, n,
                                             cuda::std::plus<double>()));
}
#else
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/transform.h>

void vecadd(const double* x, const double* y, double* z, std::size_t n) {
  thrust::transform(thrust::device, x, x + n, y, z, thrust::plus<double>());
}
#endif
