// Evaluate one polynomial at many points.
#include "../inputs.cuh"

constexpr int kPoints = 1 << 23;
constexpr int kTerms = 40;

__constant__ float constant_coefficients[kTerms];

// Each term calls powf.
__global__ void poly_powers(const float* coefficients, int terms, const float* xs, float* ys,
                            int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = xs[i], sum = 0.0f;
  for (int k = 0; k < terms; ++k) sum += coefficients[k] * powf(x, k);
  ys[i] = sum;
}

// Horner's rule, with the running value kept in the output array.
__global__ void poly_horner_in_memory(const float* coefficients, int terms, const float* xs,
                                      float* ys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  ys[i] = 0.0f;
  for (int k = terms - 1; k >= 0; --k) ys[i] = ys[i] * xs[i] + coefficients[k];
}

// Horner's rule unrolled over constant memory, at four points for each thread.
__global__ void poly_horner_four(const float4* xs, float4* ys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 x = xs[i], y = {};
#pragma unroll
  for (int k = kTerms - 1; k >= 0; --k) {
    float c = constant_coefficients[k];
    y = make_float4(y.x * x.x + c, y.y * x.y + c, y.z * x.z + c, y.w * x.w + c);
  }
  ys[i] = y;
}

int main() {
  Random random(111);
  std::vector<float> terms = random.floats(kTerms);
  float* coefficients = to_device(terms);
  check(cudaMemcpyToSymbol(constant_coefficients, terms.data(), kTerms * sizeof(float)));
  float* xs = to_device(random.floats(kPoints, 0.2f, 1.1f));
  float* ys = device_zeros<float>(kPoints);
  poly_powers<<<blocks_for(kPoints, 256), 256>>>(coefficients, kTerms, xs, ys, kPoints);
  poly_horner_in_memory<<<blocks_for(kPoints, 256), 256>>>(coefficients, kTerms, xs, ys, kPoints);
  poly_horner_four<<<blocks_for(kPoints / 4, 256), 256>>>(
      reinterpret_cast<float4*>(xs), reinterpret_cast<float4*>(ys), kPoints / 4);
  finish();
}
