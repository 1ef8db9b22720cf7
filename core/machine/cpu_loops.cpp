#include "machine/cpu_loops.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "machine/cpu_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gpulab::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
double chains_of(std::size_t rounds) {
  const hn::ScalableTag<T> d;
  const volatile T unknown = T(0.999);
  const auto factor = hn::Set(d, unknown), term = hn::Set(d, 1 - unknown);
  const auto step = [&](auto&... chain)
                        HWY_ATTR { ((chain = hn::MulAdd(chain, factor, term)), ...); };
  // Twelve chains hide the latency of two pipelines, and still fit sixteen registers.
  auto a = hn::Iota(d, 1), b = hn::Iota(d, 2), c = hn::Iota(d, 3), e = hn::Iota(d, 4),
       f = hn::Iota(d, 5), g = hn::Iota(d, 6);
  auto h = hn::Iota(d, 7), i = hn::Iota(d, 8), j = hn::Iota(d, 9), k = hn::Iota(d, 10),
       l = hn::Iota(d, 11), m = hn::Iota(d, 12);
  for (std::size_t round = 0; round < rounds; ++round) step(a, b, c, e, f, g, h, i, j, k, l, m);
  for (const auto& chain : {b, c, e, f, g, h, i, j, k, l, m}) a = hn::Add(a, chain);
  [[maybe_unused]] const volatile T kept = hn::GetLane(hn::SumOfLanes(d, a));
  return 2.0 * 12 * static_cast<double>(hn::Lanes(d) * rounds);
}

double chains(bool doubles, std::size_t rounds) {
  return doubles ? chains_of<double>(rounds) : chains_of<float>(rounds);
}

void update(float* data, std::size_t count) {
  const hn::ScalableTag<float> d;
  for (std::size_t i = 0; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
    hn::StoreU(hn::Add(hn::LoadU(d, data + i), hn::Set(d, 1)), d, data + i);
  }
}

}  // namespace gpulab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gpulab {

HWY_EXPORT(chains);
HWY_EXPORT(update);

double multiply_adds(bool doubles, std::size_t rounds) {
  return HWY_DYNAMIC_DISPATCH(chains)(doubles, rounds);
}
void update_in_place(float* data, std::size_t count) { HWY_DYNAMIC_DISPATCH(update)(data, count); }

}  // namespace gpulab
#endif
