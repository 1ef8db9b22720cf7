// The emulator finds: out-of-bounds
#include <thrust/device_vector.h>
#include <thrust/scan.h>

int main() {
  thrust::device_vector<int> values(1000, 1), sums(900);
  thrust::inclusive_scan(values.begin(), values.end(), sums.begin());
}
