// Solve Kepler's equation, mean = angle - eccentricity * sin(angle), for many orbits.
#include "../inputs.cuh"

constexpr int kOrbits = 4000000;
constexpr int kMaxSteps = 30;
constexpr int kHalvings = 20;

// Newton's method in double precision: each thread stops when its own answer settles.
__global__ void kepler_newton(const float* means, const float* eccentricities, float* angles,
                              int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double mean = means[i];
  double eccentricity = eccentricities[i];
  double angle = eccentricity < 0.8 ? mean : 3.14;
  for (int step = 0; step < kMaxSteps; ++step) {
    double change = (angle - eccentricity * sin(angle) - mean) / (1.0 - eccentricity * cos(angle));
    angle -= change;
    if (fabs(change) < 1e-7) break;
  }
  angles[i] = static_cast<float>(angle);
}

// Bisection in single precision: more steps, but the same number in every thread.
__global__ void kepler_bisection(const float* means, const float* eccentricities, float* angles,
                                 int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float mean = means[i];
  float eccentricity = eccentricities[i];
  float low = mean;
  float high = mean + eccentricity;
  for (int step = 0; step < kHalvings; ++step) {
    float middle = 0.5f * (low + high);
    if (middle - eccentricity * sinf(middle) < mean) {
      low = middle;
    } else {
      high = middle;
    }
  }
  angles[i] = 0.5f * (low + high);
}

int main() {
  Random random(32);
  float* means = to_device(random.floats(kOrbits, 0.0f, 3.14f));
  float* eccentricities = to_device(random.floats(kOrbits, 0.0f, 0.95f));
  float* angles = device_zeros<float>(kOrbits);
  kepler_newton<<<blocks_for(kOrbits, 128), 128>>>(means, eccentricities, angles, kOrbits);
  kepler_bisection<<<blocks_for(kOrbits, 256), 256>>>(means, eccentricities, angles, kOrbits);
  finish();
}
