#include "machine/gpu_watch.hpp"

#include <atomic>

#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "machine/gpu_turn.hpp"
#include "machine/nvml.hpp"

namespace gpulab {
namespace {

constexpr double patience_seconds = 10, seconds_between_looks = 0.025;
// A program that NVML does not list still shows as load. So does our own last call, until it fades.
constexpr double noticeable_load = 0.25, fading_seconds = 1.5;

bool lists_others(const Gpu& gpu, std::size_t workers) {
  return use_of(gpu).value_or(GpuUse()).processes.size() > workers;
}

// False if it still holds for one of the GPUs after that time.
template <class Condition>
bool wait_while_any(const std::vector<Gpu>& gpus, double seconds, const Condition& holds) {
  for (const Stopwatch waited; std::ranges::any_of(gpus, holds);) {
    if (waited.seconds() >= seconds) return false;
    sleep_unless_interrupted(seconds_between_looks);
  }
  return true;
}

}  // namespace

bool is_under_load(const Gpu& gpu) {
  return use_of(gpu).value_or(GpuUse()).busy >= noticeable_load;
}

bool has_others(const Gpu& gpu, std::size_t workers) {
  return lists_others(gpu, workers) || is_under_load(gpu);
}

bool has_been_left_alone(const std::vector<Gpu>& gpus, std::size_t workers) {
  return wait_while_any(gpus, fading_seconds,
                        [&](const Gpu& gpu) { return has_others(gpu, workers); });
}

bool await_alone(const std::vector<Gpu>& gpus, std::size_t workers) {
  static std::atomic<bool> has_waited_in_vain = false;
  const auto is_shared = [&](const Gpu& gpu) { return has_others(gpu, workers); };
  const auto is_listed = [&](const Gpu& gpu) { return lists_others(gpu, workers); };
  if (has_waited_in_vain && std::ranges::any_of(gpus, is_listed)) return false;
  bool is_alone = has_been_left_alone(gpus, workers);
  if (!is_alone && !has_waited_in_vain) {
    announce_wait(translatable("Another program is on the GPU. Waiting up to {:g} s for it to end.",
                               patience_seconds));
    is_alone = wait_while_any(gpus, patience_seconds - fading_seconds, is_shared);
  }
  has_waited_in_vain = !is_alone;
  return is_alone;
}

void GpuWatch::look() {
  if (since_look_.seconds() >= seconds_between_looks) look_now();
}

void GpuWatch::look_now() {
  for (std::size_t g = 0; g < gpus_.size(); ++g) {
    const std::vector<unsigned> listed = use_of(gpus_[g]).value_or(GpuUse()).processes;
    seen_[g].insert(listed.begin(), listed.end());
    // Some containers show one id for all.
    has_seen_two_ |= listed.size() > 1 || seen_[g].size() > 1;
  }
  since_look_ = {};
}

bool GpuWatch::has_seen_others() {
  look_now();
  return has_seen_two_ || !has_been_left_alone(gpus_, 1);
}

}  // namespace gpulab
