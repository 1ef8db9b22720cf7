// The emulator finds: device-pointer
#include <thrust/reduce.h>

#include "../helpers.cuh"

int main() {
  const int* values = counting<int>(100);
  printf("%d\n", thrust::reduce(values, values + 100));
}
