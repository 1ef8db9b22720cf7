// Find the kinetic energy of each particle.
#include "../inputs.cuh"

constexpr int kCount = 6000000;

struct Particle {
  float x, y, z;
  float vx, vy, vz;
  float mass;
};

struct __align__(16) Motion {
  float vx, vy, vz, mass;
};

__device__ float kinetic_energy(float vx, float vy, float vz, float mass) {
  return 0.5f * mass * (vx * vx + vy * vy + vz * vz);
}

// An array of structs: the fields a warp wants lie 28 bytes apart.
__global__ void energy_structs(const Particle* particles, float* energies, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const Particle& particle = particles[i];
  energies[i] = kinetic_energy(particle.vx, particle.vy, particle.vz, particle.mass);
}

// One array for each field, in blocks whose size is no multiple of a warp.
__global__ void energy_arrays(const float* vx, const float* vy, const float* vz, const float* mass,
                              float* energies, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) energies[i] = kinetic_energy(vx[i], vy[i], vz[i], mass[i]);
}

// A grid-stride loop over aligned structs that hold just the fields needed.
__global__ void energy_aligned(const Motion* __restrict__ motions, float* __restrict__ energies,
                               int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    Motion motion = motions[i];
    energies[i] = kinetic_energy(motion.vx, motion.vy, motion.vz, motion.mass);
  }
}

int main() {
  Random random(21);
  std::vector<float> vx = random.floats(kCount);
  std::vector<float> vy = random.floats(kCount);
  std::vector<float> vz = random.floats(kCount);
  std::vector<float> mass = random.floats(kCount, 1.0f, 2.0f);
  std::vector<Particle> particles(kCount);
  std::vector<Motion> motions(kCount);
  for (int i = 0; i < kCount; ++i) {
    particles[i] = {1.0f * i, 2.0f, 3.0f, vx[i], vy[i], vz[i], mass[i]};
    motions[i] = {vx[i], vy[i], vz[i], mass[i]};
  }
  float* energies = device_zeros<float>(kCount);
  energy_structs<<<blocks_for(kCount, 256), 256>>>(to_device(particles), energies, kCount);
  energy_arrays<<<blocks_for(kCount, 50), 50>>>(to_device(vx), to_device(vy), to_device(vz),
                                                to_device(mass), energies, kCount);
  energy_aligned<<<1024, 256>>>(to_device(motions), energies, kCount);
  finish();
}
