// cuRAND: skipping ahead in XORWOW, and the functions for the host.
#include <gpulab/emulator/curand_kernel.h>

#include <cstring>

#include "emulator/cuda/library_call.hpp"

using namespace gpulab::emulator;

// In cuRAND's default order, 4,096 subsequences take turns.
struct curandGenerator_st {
  static constexpr std::size_t subsequences = 4096;

  curandState* next() {
    for (std::size_t s = states.size(); s < subsequences; ++s)
      curand_init(seed, s, (drawn + subsequences - 1 - s) / subsequences, &states.emplace_back());
    return &states[drawn++ % subsequences];
  }

  bool is_for_host = false;
  int device = 0;
  cudaStream_t stream = nullptr;
  unsigned long long seed = 0;
  std::vector<curandState> states = {};
  std::size_t drawn = 0;
};

namespace {

// XORWOW's step is linear in its 160 bits, so any number of steps is a matrix: what each bit
// becomes.
using XorwowBits = std::array<unsigned, 5>;
using XorwowJump = std::array<XorwowBits, 160>;

constexpr std::size_t log_of_subsequence = 67;

XorwowBits jumped(const XorwowJump& jump, const XorwowBits& bits) {
  XorwowBits result{};
  for (std::size_t word = 0; word < bits.size(); ++word) {
    for (unsigned rest = bits[word]; rest != 0; rest &= rest - 1)
      std::ranges::transform(result,
                             jump[32 * word + static_cast<std::size_t>(std::countr_zero(rest))],
                             result.begin(), std::bit_xor());
  }
  return result;
}

// By 1, 2, 4, ... steps.
const std::vector<XorwowJump>& xorwow_jumps() {
  static const auto jumps = [] {
    std::vector<XorwowJump> all(log_of_subsequence + 64);
    for (std::size_t bit = 0; bit < 160; ++bit) {
      unsigned v[5] = {};
      v[bit / 32] = 1U << bit % 32;
      gpulab_emulator::step_xorwow(v);
      all[0][bit] = std::to_array(v);
    }
    for (std::size_t power = 1; power < all.size(); ++power) {
      for (std::size_t bit = 0; bit < 160; ++bit)
        all[power][bit] = jumped(all[power - 1], all[power - 1][bit]);
    }
    return all;
  }();
  return jumps;
}

std::map<curandGenerator_t, std::shared_ptr<curandGenerator_st>> generators;

curandStatus_t create_generator(curandGenerator_t* generator, bool is_for_host) {
  const auto made = std::make_shared<curandGenerator_st>(
      curandGenerator_st{.is_for_host = is_for_host, .device = host_thread().device});
  *generator = made.get();
  generators[*generator] = made;
  return CURAND_STATUS_SUCCESS;
}

// `draw` gives one value, or a pair.
template <class T, class Draw>
curandStatus_t generate(const char* call, curandGenerator_t handle, T* to, std::size_t count,
                        Draw draw) {
  using Drawn = decltype(draw(nullptr));
  constexpr std::size_t at_once = std::is_arithmetic_v<Drawn> ? 1 : 2;
  if (!generators.contains(handle)) return CURAND_STATUS_NOT_INITIALIZED;
  if (count % at_once != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  const auto work = [=, generator = generators[handle]] {
    for (std::size_t at = 0; at < count; at += at_once) {
      const Drawn drawn = draw(generator->next());
      std::memcpy(to + at, &drawn, sizeof drawn);
    }
  };
  if (handle->is_for_host) {
    work();
    return CURAND_STATUS_SUCCESS;
  }
  const Extent extent{
      .start = address_of(to), .width = count * sizeof(T), .kind = AccessKind::write};
  if (const Region* region = region_of(runtime(), extent);
      !region || region->space == Space::pageable) {
    runtime().witness(gpulab::evidence::StrayAccess{
        .sort = gpulab::evidence::StrayAccess::Sort::host_memory,
        .access = {.frames = frames(), .kind = extent.kind, .call = call}});
    return CURAND_STATUS_LAUNCH_FAILURE;
  }
  const bool has_run = run_library_call({.library = "curand",
                                         .name = call,
                                         .device = handle->device,
                                         .stream = handle->stream,
                                         .uses = {extent},
                                         .work = work});
  return has_run ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

}  // namespace

void gpulab_emulator::skip_xorwow(unsigned (&v)[5], unsigned long long subsequences,
                                  unsigned long long steps) {
  XorwowBits bits = std::to_array(v);
  for (auto [count, first] : {std::pair{subsequences, log_of_subsequence}, {steps, 0}}) {
    for (; count != 0; count &= count - 1)
      bits =
          jumped(xorwow_jumps()[first + static_cast<std::size_t>(std::countr_zero(count))], bits);
  }
  std::ranges::copy(bits, v);
}

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t) {
  return create_generator(generator, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t) {
  return create_generator(generator, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return generators.erase(generator) > 0 ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  if (!generators.contains(generator)) return CURAND_STATUS_NOT_INITIALIZED;
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  if (!generators.contains(generator)) return CURAND_STATUS_NOT_INITIALIZED;
  generator->seed = seed;
  generator->states.clear();  // but it goes on from the same place
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* to, size_t count) {
  return generate(__func__, generator, to, count, [](curandState* state) { return curand(state); });
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* to, size_t count) {
  return generate(__func__, generator, to, count, curand_uniform<curandState>);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* to, size_t count) {
  return generate(__func__, generator, to, count,
                  [](curandState* state) { return curand_uniform_double(state); });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* to, size_t count,
                                    float mean, float deviation) {
  return generate(__func__, generator, to, count, [=](curandState* state) {
    const float2 pair = curand_normal2(state);
    return float2{pair.x * deviation + mean, pair.y * deviation + mean};
  });
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* to, size_t count,
                                          double mean, double deviation) {
  return generate(__func__, generator, to, count, [=](curandState* state) {
    const double2 pair = curand_normal2_double(state);
    return double2{pair.x * deviation + mean, pair.y * deviation + mean};
  });
}
