// Take the discrete Fourier transform of many short complex signals, one for each block.
#include <cmath>

#include "../inputs.cuh"

constexpr int kBits = 7;
constexpr int kPoints = 1 << kBits;
constexpr int kSignals = 1 << 15;

__constant__ float2 constant_roots[kPoints / 2];

__device__ float2 times(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The direct sum, with a sine and a cosine for every term.
__global__ void dft_trigonometry(const float2* signals, float2* spectra) {
  const float2* signal = signals + blockIdx.x * kPoints;
  float2 sum = {};
  for (int t = 0; t < kPoints; ++t) {
    float angle = -6.2831853f * (threadIdx.x * t % kPoints) / kPoints;
    float2 term = times(signal[t], make_float2(cosf(angle), sinf(angle)));
    sum.x += term.x;
    sum.y += term.y;
  }
  spectra[blockIdx.x * kPoints + threadIdx.x] = sum;
}

// The direct sum, with the signal and a table of roots, read at a stride, in shared memory.
__global__ void dft_shared_table(const float2* signals, float2* spectra) {
  __shared__ float2 signal[kPoints], roots[kPoints];
  int k = threadIdx.x;
  signal[k] = signals[blockIdx.x * kPoints + k];
  sincospif(-2.0f * k / kPoints, &roots[k].y, &roots[k].x);
  __syncthreads();
  float2 sum = {};
  for (int t = 0; t < kPoints; ++t) {
    float2 term = times(signal[t], roots[k * t % kPoints]);
    sum.x += term.x;
    sum.y += term.y;
  }
  spectra[blockIdx.x * kPoints + k] = sum;
}

// Radix-2 butterflies in shared memory, with lanes reading different roots of constant memory.
__global__ void fft_butterflies(const float2* signals, float2* spectra) {
  __shared__ float2 data[kPoints];
  for (int t = threadIdx.x; t < kPoints; t += blockDim.x) {
    data[__brev(t) >> (32 - kBits)] = signals[blockIdx.x * kPoints + t];
  }
  __syncthreads();
  for (int span = 1; span < kPoints; span *= 2) {
    int offset = threadIdx.x % span;
    int i = 2 * (threadIdx.x - offset) + offset;
    float2 even = data[i];
    float2 odd = times(data[i + span], constant_roots[offset * (kPoints / 2 / span)]);
    data[i] = make_float2(even.x + odd.x, even.y + odd.y);
    data[i + span] = make_float2(even.x - odd.x, even.y - odd.y);
    __syncthreads();
  }
  for (int k = threadIdx.x; k < kPoints; k += blockDim.x)
    spectra[blockIdx.x * kPoints + k] = data[k];
}

int main() {
  Random random(112);
  std::vector<float2> roots(kPoints / 2);
  for (int k = 0; k < kPoints / 2; ++k) {
    float angle = -6.2831853f * k / kPoints;
    roots[k] = make_float2(std::cos(angle), std::sin(angle));
  }
  check(cudaMemcpyToSymbol(constant_roots, roots.data(), roots.size() * sizeof(float2)));
  float2* signals = reinterpret_cast<float2*>(to_device(random.floats(2 * kSignals * kPoints)));
  float2* spectra = device_zeros<float2>(kSignals * kPoints);
  dft_trigonometry<<<kSignals, kPoints>>>(signals, spectra);
  dft_shared_table<<<kSignals, kPoints>>>(signals, spectra);
  fft_butterflies<<<kSignals, kPoints / 2>>>(signals, spectra);
  finish();
}
