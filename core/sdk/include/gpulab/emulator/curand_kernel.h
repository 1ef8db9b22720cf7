// cuRAND's generators for kernels: XORWOW and Philox. They give the numbers that a GPU does.
#pragma once

#include <math.h>

#include "curand.h"

struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

using curandState = curandStateXORWOW;
using curandState_t = curandState;
using curandStateXORWOW_t = curandState;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

namespace gpulab_emulator {

// Each subsequence is 2^67 numbers further on.
[[gnu::visibility("default")]] void skip_xorwow(unsigned (&v)[5], unsigned long long subsequences,
                                                unsigned long long steps);

inline void step_xorwow(unsigned (&v)[5]) {
  const unsigned t = v[0] ^ v[0] >> 2;
  for (int word = 0; word < 4; ++word) v[word] = v[word + 1];
  v[4] = v[4] ^ v[4] << 4 ^ t ^ t << 1;
}

inline uint4 philox(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; ++round, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
    const unsigned long long first = 0xd2511f53ULL * counter.x, second = 0xcd9e8d57ULL * counter.z;
    counter = {
        static_cast<unsigned>(second >> 32) ^ counter.y ^ key.x, static_cast<unsigned>(second),
        static_cast<unsigned>(first >> 32) ^ counter.w ^ key.y, static_cast<unsigned>(first)};
  }
  return counter;
}

// Above 0, and at most 1.
inline float unit_float(unsigned bits) {
  return fmaf(static_cast<float>(bits), 0x1p-32F, 0x1p-33F);
}
inline double unit_double(unsigned low, unsigned high) {
  return static_cast<double>(low ^ static_cast<unsigned long long>(high) << 21) * 0x1p-53 + 0x1p-54;
}

}  // namespace gpulab_emulator

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandState* state) {
  const unsigned low = 1099087573U * (static_cast<unsigned>(seed) ^ 0xaad26b49),
                 high = 2591861531U * (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefdd);
  curandState made = {
      6615241 + high + low + 362437 * static_cast<unsigned>(offset),
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      0,
      0,
      0,
      0};
  gpulab_emulator::skip_xorwow(made.v, subsequence, offset);
  *state = made;
}

inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStatePhilox4_32_10* state) {
  const auto word = [](unsigned long long bits) { return static_cast<unsigned>(bits); };
  const uint4 counter = {word(offset >> 2), word(offset >> 34), word(subsequence),
                         word(subsequence >> 32)};
  const uint2 key = {word(seed), word(seed >> 32)};
  *state = {counter, gpulab_emulator::philox(counter, key), key, word(offset % 4), 0, 0, 0, 0};
}

inline unsigned curand(curandState* state) {
  gpulab_emulator::step_xorwow(state->v);
  return state->v[4] + (state->d += 362437);
}

inline unsigned curand(curandStatePhilox4_32_10* state) {
  const unsigned bits = (&state->output.x)[state->STATE % 4];
  if (++state->STATE < 4) return bits;
  state->STATE = 0;
  if (++state->ctr.x == 0) ++state->ctr.y;
  state->output = gpulab_emulator::philox(state->ctr, state->key);
  return bits;
}

template <class State>
float curand_uniform(State* state) {
  return gpulab_emulator::unit_float(curand(state));
}

inline double curand_uniform_double(curandState* state) {
  const unsigned low = curand(state);
  return gpulab_emulator::unit_double(low, curand(state));
}
inline double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

// Box and Muller's method gives two at a time.
template <class State>
float2 curand_normal2(State* state) {
  const float radius = sqrtf(-2 * logf(curand_uniform(state))),
              angle = 6.2831855F * curand_uniform(state);
  return {radius * sinf(angle), radius * cosf(angle)};
}

template <class State>
double2 curand_normal2_double(State* state) {
  const unsigned bits[] = {curand(state), curand(state), curand(state), curand(state)};
  const double radius = sqrt(-2 * log(gpulab_emulator::unit_double(bits[0], bits[1]))),
               angle = 2 * M_PI * gpulab_emulator::unit_double(bits[2], bits[3]);
  return {radius * sin(angle), radius * cos(angle)};
}

template <class State>
float curand_normal(State* state) {
  state->boxmuller_flag ^= 1;
  if (state->boxmuller_flag == 0) return state->boxmuller_extra;
  const float2 pair = curand_normal2(state);
  state->boxmuller_extra = pair.y;
  return pair.x;
}

template <class State>
double curand_normal_double(State* state) {
  state->boxmuller_flag_double ^= 1;
  if (state->boxmuller_flag_double == 0) return state->boxmuller_extra_double;
  const double2 pair = curand_normal2_double(state);
  state->boxmuller_extra_double = pair.y;
  return pair.x;
}

template <class State>
float curand_log_normal(State* state, float mean, float deviation) {
  return expf(mean + deviation * curand_normal(state));
}

inline uint4 curand4(curandStatePhilox4_32_10* state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}
inline float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
          curand_uniform(state)};
}
inline float4 curand_normal4(curandStatePhilox4_32_10* state) {
  const float2 first = curand_normal2(state), second = curand_normal2(state);
  return {first.x, first.y, second.x, second.y};
}
