// passed
#include <thrust/device_vector.h>
#include <thrust/transform.h>

void vecadd(const double* x, const double* y, double* z, size_t n) {
  thrust::device_vector<double> a(x, x + n), b(y, y + n);
  thrust::transform(a.begin(), a.end(), b.begin(), a.begin(),
                    [] __device__(double p, double q) { return p + q; });
  thrust::copy(a.begin(), a.end(), z);
}
