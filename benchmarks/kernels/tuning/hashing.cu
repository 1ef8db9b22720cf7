// Hash each key by rounds of mixing, squaring and reducing modulo a prime.
#include "../inputs.cuh"

constexpr int kCount = 1 << 22;
constexpr int kRounds = 24;
constexpr unsigned kPrime = 1000000007u;

__device__ unsigned hash_round(unsigned hash, int round, unsigned prime) {
  hash = (hash ^ (hash >> 13)) * 0x2f6b4a9du + round;
  return static_cast<unsigned>(uint64_t{hash} * hash % prime);
}

// The prime arrives at run time, so each round pays for a 64-bit division.
__global__ void hash_runtime_prime(const int* keys, unsigned* hashes, int n, int rounds,
                                   unsigned prime) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned hash = keys[i];
  for (int round = 0; round < rounds; ++round) hash = hash_round(hash, round, prime);
  hashes[i] = hash;
}

// The prime is a constant, so the compiler turns the division into multiplications.
__global__ void hash_fixed_prime(const int* keys, unsigned* hashes, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned hash = keys[i];
#pragma unroll
  for (int round = 0; round < kRounds; ++round) hash = hash_round(hash, round, kPrime);
  hashes[i] = hash;
}

int main() {
  Random random(10);
  int* keys = to_device(random.ints(kCount, 1 << 30));
  unsigned* hashes = device_zeros<unsigned>(kCount);
  hash_runtime_prime<<<blocks_for(kCount, 256), 256>>>(keys, hashes, kCount, kRounds, kPrime);
  hash_fixed_prime<<<blocks_for(kCount, 256), 256>>>(keys, hashes, kCount);
  finish();
}
