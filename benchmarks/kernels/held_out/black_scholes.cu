// Price European call options with the Black-Scholes formula.
#include "../inputs.cuh"

constexpr int kOptions = 1 << 22;
constexpr float kRate = 0.02f;
constexpr float kVolatility = 0.3f;

// Everything is worked out in double precision.
__global__ void price_double(const float* spots, const float* strikes, const float* years,
                             float* calls, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double spot = spots[i], strike = strikes[i], time = years[i];
  double spread = kVolatility * sqrt(time);
  double d1 = (log(spot / strike) + (kRate + 0.5 * kVolatility * kVolatility) * time) / spread;
  calls[i] = spot * normcdf(d1) - strike * exp(-kRate * time) * normcdf(d1 - spread);
}

// Single precision, with the accurate library functions.
__global__ void price_float(const float* spots, const float* strikes, const float* years,
                            float* calls, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float spot = spots[i], strike = strikes[i], time = years[i];
  float spread = kVolatility * sqrtf(time);
  float d1 = (logf(spot / strike) + (kRate + 0.5f * kVolatility * kVolatility) * time) / spread;
  calls[i] = spot * normcdff(d1) - strike * expf(-kRate * time) * normcdff(d1 - spread);
}

__device__ float quick_normal_cdf(float d) {
  float k = __fdividef(1.0f, 1.0f + 0.2316419f * fabsf(d));
  float series =
      0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f)));
  float tail = 0.3989423f * __expf(-0.5f * d * d) * k * series;
  return d > 0.0f ? 1.0f - tail : tail;
}

// Fast intrinsics and a polynomial for the normal distribution, in a grid-stride loop.
__global__ void price_intrinsics(const float* __restrict__ spots, const float* __restrict__ strikes,
                                 const float* __restrict__ years, float* __restrict__ calls,
                                 int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float spot = spots[i], strike = strikes[i], time = years[i];
    float spread = kVolatility * time * rsqrtf(time);
    float drift = (kRate + 0.5f * kVolatility * kVolatility) * time;
    float d1 = __fdividef(__logf(__fdividef(spot, strike)) + drift, spread);
    float discounted = strike * __expf(-kRate * time);
    calls[i] = spot * quick_normal_cdf(d1) - discounted * quick_normal_cdf(d1 - spread);
  }
}

int main() {
  Random random(101);
  float* spots = to_device(random.floats(kOptions, 5.0f, 30.0f));
  float* strikes = to_device(random.floats(kOptions, 1.0f, 100.0f));
  float* years = to_device(random.floats(kOptions, 0.25f, 10.0f));
  float* calls = device_zeros<float>(kOptions);
  price_double<<<blocks_for(kOptions, 256), 256>>>(spots, strikes, years, calls, kOptions);
  price_float<<<blocks_for(kOptions, 256), 256>>>(spots, strikes, years, calls, kOptions);
  price_intrinsics<<<480, 128>>>(spots, strikes, years, calls, kOptions);
  finish();
}
