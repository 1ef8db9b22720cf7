#include "emulator/observers/divergence.hpp"

#include <algorithm>

namespace gpulab::emulator {
namespace {

bool waits_at_barrier(const Thread& thread) { return thread.state == Thread::State::at_barrier; }

bool no_warp_is_divided(std::span<const Thread> threads) {
  std::map<std::uint32_t, Site> barrier_of_warp;
  for (std::uint32_t t = 0; t < threads.size(); ++t) {
    if (!waits_at_barrier(threads[t])) continue;
    if (barrier_of_warp.try_emplace(warp_of(t), threads[t].site).first->second != threads[t].site)
      return false;
  }
  return true;
}

}  // namespace

std::optional<Divergence> find_divergence(std::span<const Thread> threads,
                                          const Position& position) {
  using Fate = evidence::DivergentBarrier::Fate;
  const auto id_of = [&](auto thread) {
    return position.id_of(static_cast<std::uint32_t>(thread - threads.begin()));
  };
  const auto stuck = std::ranges::find(threads, Thread::State::at_collective, &Thread::state);
  if (stuck != threads.end()) {
    return Divergence{
        evidence::CollectiveFault{.sort = evidence::CollectiveFault::Sort::lanes_never_come,
                                  .frames = {stuck->site},
                                  .thread = id_of(stuck),
                                  .mask = stuck->mask}};
  }
  const Site barrier = std::ranges::find_if(threads, waits_at_barrier)->site;
  const auto has_arrived = [&](const Thread& thread) {
    return waits_at_barrier(thread) && thread.site == barrier;
  };
  const auto arrived = std::ranges::count_if(threads, has_arrived);
  if (arrived == std::ssize(threads)) return std::nullopt;

  // The worst of the absent is the one to name.
  const auto fate_of = [](const Thread& thread) {
    if (waits_at_barrier(thread)) return Fate::at_other_barrier;
    return thread.returned ? Fate::returned : Fate::ended;
  };
  auto absent = threads.end();
  for (const Fate fate : {Fate::ended, Fate::at_other_barrier, Fate::returned}) {
    if (absent != threads.end()) break;
    absent = std::ranges::find_if(threads, [&](const Thread& thread) {
      return !has_arrived(thread) && fate_of(thread) == fate;
    });
  }
  const evidence::DivergentBarrier event{
      .frames = {barrier},
      .arrived = static_cast<std::uint32_t>(arrived),
      .absent = id_of(absent),
      .fate = fate_of(*absent),
      .other_barrier = waits_at_barrier(*absent) ? Frames{absent->site} : Frames(),
      .whole_warps = no_warp_is_divided(threads)};
  return Divergence{.event = event, .can_go_on = event.fate != Fate::ended && event.whole_warps};
}

}  // namespace gpulab::emulator
