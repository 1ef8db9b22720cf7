#include "profile/advice.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"
#include "profile/kernel_advice.hpp"

namespace gpulab {
namespace {

void advise_on_measured_copies(Profile& profile) {
  // Where a task's buffers are on the GPU already, the copies are gpulab's own.
  if (!profile.lab.empty() && profile.copies.empty()) return;
  const BusyTimes busy = busy_times(profile.timeline);
  if (busy.h2d + busy.d2h > busy.kernel)
    profile.advice.push_back(
        translatable("The copies took {}, and the kernels only {}. Look at the copies first.",
                     format_seconds(busy.h2d + busy.d2h), format_seconds(busy.kernel)));
}

void advise_on_estimated_copies(Profile& profile, double bytes, const GpuModel& gpu) {
  double kernels = 0;
  for (const KernelProfile& kernel : profile.kernels)
    kernels += kernel.estimate ? kernel.estimate->seconds : 0;
  if (kernels > 0 && bytes / gpu.link_speed > kernels)
    profile.advice.push_back(translatable(
        "Look at the copies first. One after another, their {} need an estimated {} or "
        "more over the link of the {}, and the kernels only {}.",
        format_bytes(bytes), format_seconds(bytes / gpu.link_speed), gpu.title,
        format_seconds(kernels)));
}

void advise_on_copies(Profile& profile, const GpuModel& gpu) {
  constexpr double worth_a_word = 1e6, many_copies = 8;
  double bytes = 0, overlapping = 0, pageable = 0;
  const CopyProfile* most_repeated = nullptr;
  for (const CopyProfile& copy : profile.copies) {
    if (copy.tally.direction == evidence::Copy::Direction::within) continue;
    bytes += copy.tally.bytes;
    overlapping += copy.tally.overlapping_bytes;
    pageable += copy.tally.pageable ? copy.tally.bytes : 0;
    const bool is_repeated = copy.tally.copies >= many_copies && copy.tally.overlapping_bytes == 0;
    if (is_repeated && (!most_repeated || copy.tally.bytes > most_repeated->tally.bytes))
      most_repeated = &copy;
  }
  profile.ran_on_gpu ? advise_on_measured_copies(profile)
                     : advise_on_estimated_copies(profile, bytes, gpu);
  const bool may_matter = !profile.advice.empty() || !profile.loops.empty();
  if (!may_matter || bytes < worth_a_word) return;
  if (most_repeated)
    profile.advice.push_back(translatable(
        "{} copies {} times, {} in all. If that is the same data each time, {}.",
        most_repeated->place.text(), format_count(std::llround(most_repeated->tally.copies)),
        format_bytes(most_repeated->tally.bytes),
        profile.loops.empty() ? msgid("keep it on the GPU")
                              : msgid("keep it on the GPU, with a data region")));
  if (pageable > bytes / 2 && profile.lab.empty()) {
    profile.advice.emplace_back(msgid(
        "The host's side of the copies is pageable memory. From cudaMallocHost it is several times "
        "quicker, and only then can a copy overlap a kernel."));
    return;
  }
  if (overlapping == 0)
    profile.advice.push_back(profile.loops.empty()
                                 ? msgid("No copy can overlap a kernel. Cut the work into chunks, "
                                         "and give neighbouring chunks different streams.")
                                 : msgid("No copy can overlap a kernel. Cut the work into chunks, "
                                         "and give neighbouring chunks different async queues."));
}

void advise_on_loops(Profile& profile) {
  constexpr double little_parallelism = 10'000;
  for (const LoopProfile& loop : profile.loops) {
    if (loop.parallelism && *loop.parallelism < little_parallelism)
      profile.advice.push_back(translatable(
          "The region at {} has work for about {} at once, and a GPU wants tens of thousands. "
          "Share its inner loops too, with `loop vector` or `collapse`, or give it more at a time.",
          loop.place.text(),
          translatable_count("{} thread", "{} threads", std::llround(*loop.parallelism))));
  }
}

}  // namespace

void add_advice(Profile& profile, const GpuModel& gpu) {
  for (KernelProfile& kernel : profile.kernels) kernel.advice = advice_for(kernel, gpu);
  advise_on_copies(profile, gpu);
  advise_on_loops(profile);
}

}  // namespace gpulab
