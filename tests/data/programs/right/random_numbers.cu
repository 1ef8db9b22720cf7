#include <curand.h>
#include <curand_kernel.h>

#include "../helpers.cuh"

// A GPU's logarithms and sines differ in their last digits.
template <class State>
__global__ void draw(double* out) {
  State state;
  curand_init(1234567890123ULL, threadIdx.x * 100003ULL, threadIdx.x * 7, &state);
  double* own = out + 6 * threadIdx.x;
  own[0] = curand(&state);
  own[1] = curand_uniform(&state);
  own[2] = curand_uniform_double(&state);
  own[3] = rintf(100 * curand_normal(&state));
  own[4] = rintf(100 * curand_normal(&state));
  own[5] = rint(1e6 * curand_normal_double(&state));
}

template <class T>
__global__ void round_off(T* values) {
  values[blockIdx.x] = rint(10 * values[blockIdx.x]);
}

int main() {
  double* out = counting<double>(10000);
  draw<curandState><<<1, 8>>>(out);
  print(out, 48);
  draw<curandStatePhilox4_32_10_t><<<1, 8>>>(out);
  print(out, 48);

  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 42);
  float* floats = counting<float>(10000);
  for (int round = 0; round < 2; ++round) {
    curandGenerateUniform(generator, floats, 10000);
    print(floats, 10000);
  }
  curandSetPseudoRandomGeneratorSeed(generator, 43);
  curandGenerateUniformDouble(generator, out, 10000);
  print(out, 10000);
  curandSetPseudoRandomGeneratorSeed(generator, 44);
  curandGenerateNormal(generator, floats, 100, 1, 2);
  round_off<<<100, 1>>>(floats);
  print(floats, 100);
  printf("%d\n", curandGenerateNormal(generator, floats, 3, 0, 1));
  curandDestroyGenerator(generator);
}
