// passed: no-reference
#include <cuComplex.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include <cub/cub.cuh>

__global__ void sort(int* values, int n) { thrust::sort(thrust::seq, values, values + n); }

thrust::device_vector<int> values = std::vector<int>{5, 9, 1, 7};

int main() {
  values.erase(values.begin());
  values.insert(values.begin() + 1, 8);
  sort<<<1, 1>>>(values.data().get(), 4);
  thrust::device_vector<int> best(2);
  thrust::device_vector<char> storage(4096);
  size_t bytes = storage.size();
  cub::DeviceReduce::ArgMax(storage.data().get(), bytes, values.data().get(), best.data().get(),
                            best.data().get() + 1, 4);
  const cuComplex i = make_cuComplex(0, 1);
  return values[2] != 8 || best[0] != 9 || best[1] != 3 || cuCrealf(cuCmulf(i, i)) != -1;
}
