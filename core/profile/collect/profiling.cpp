#include "profile/collect/profiling.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "check/collect/compiler_output.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "check/diagnose/rules.hpp"
#include "profile/advice.hpp"
#include "profile/collect/from_gpu.hpp"
#include "profile/collect/from_tally.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {

Profile Profiling::run() {
  const GpuModel& gpu = options_.gpu;
  profile_.gpu = {.name = gpu.name,
                  .title = gpu.title,
                  .calibrated = gpu.calibrated,
                  .accuracy = gpu.accuracy,
                  .multiprocessors = gpu.multiprocessors};
  const bool has_gpu = !options_.machine.gpus.empty(), only_on_gpu = options_.on == Processor::gpu;
  if (only_on_gpu && !has_gpu) {
    profile_.notes.push_back(
        translatable("It cannot run on a GPU: {}", options_.machine.no_gpu.text()));
    return profile_;
  }
  if (!only_on_gpu) emulate();
  const auto has_resources = [](const KernelProfile& one) { return one.resources.has_value(); };
  if (!profile_.kernels.empty() && std::ranges::none_of(profile_.kernels, has_resources) &&
      cuda_compiler())
    profile_.notes.emplace_back(
        msgid("nvcc could not compile it alone, so its registers are not known."));
  // An endless kernel would hold a GPU that others may need.
  const bool wants_gpu = has_gpu && options_.on != Processor::emulator && !profile_.has_failed;
  if (wants_gpu && build_for_gpu()) measure();
  if (profile_.kernels.empty() && profile_.loops.empty() && profile_.notes.empty())
    profile_.notes.emplace_back(msgid("It launched no kernel."));
  add_sources(profile_, folder());
  add_advice(profile_, gpu);
  return profile_;
}

std::optional<Timeline> Profiling::trace_undisturbed(const GpuTurn& turn) {
  constexpr int most_tries = 3;
  const Profile before = profile_;
  const std::vector<Gpu> gpus = turn.gpus(gpus_used());
  for (int tries = 0; tries < most_tries && await_alone(gpus, 0); ++tries) {
    GpuWatch watch(gpus);
    std::optional<Timeline> timeline = trace(turn, watch);
    if (!watch.has_seen_others() && has_been_left_alone(gpus, 0)) return timeline;
    profile_ = before;
  }
  profile_.notes.push_back(translatable("It has no measured times: {}.", another_program_text));
  return std::nullopt;
}

void Profiling::measure() {
  std::optional<GpuTurn> turn(std::in_place, options_.machine, gpus_used());
  std::optional<Timeline> timeline = trace_undisturbed(*turn);
  if (!timeline) return;
  const HardwareCounts hardware = ran_a_kernel(*timeline) ? count_on_gpu(*turn) : HardwareCounts();
  turn.reset();
  if (options_.on == Processor::gpu && hardware.obstacle) emulate();
  profile_.real_gpu = options_.machine.gpus[0].name;
  add_measured(profile_, std::move(*timeline), hardware, options_.gpu);
}

void Profiling::note_failure(const std::string& what) {
  profile_.has_failed = true;
  profile_.notes.insert(profile_.notes.begin(),
                        translatable("{}. Mend that first: gpulab check says more.", what));
}

void Profiling::note_build_failure(const std::string& messages) {
  if (const auto feature = missing_from_emulator(messages))
    return profile_.notes.push_back(in_english(phrase::not_emulated(phrase::verbatim(*feature))));
  for (const CompilerMessage& message : parse_compiler_output(messages)) {
    if (message.level == CompilerMessage::Level::error && message.place)
      return note_failure(translatable("It does not compile: {}: {}", message.place->text(),
                                       printable(message.text)));
  }
  note_failure(msgid("It cannot be built"));
}

bool Profiling::note_lack(const evidence::Events& events) {
  const auto* lack = evidence::first_of_type<evidence::Unsupported>(events);
  if (!lack) return false;
  profile_.notes.push_back(lack->sort == evidence::Unsupported::Sort::too_few_gpus
                               ? in_english(phrase::needs_more_gpus(lack->name, options_.gpus)) +
                                     ' ' + in_english(phrase::raise_gpus())
                               : in_english(lack_text(*lack)));
  profile_.notes.emplace_back(msgid("The counts are of what had run by then."));
  return true;
}

void Profiling::note_time_limit() {
  profile_.notes.push_back(
      translatable("The emulator stopped it after {:g} s, so its counts are of what had run by "
                   "then. Choose a smaller size, or raise --seconds.",
                   options_.seconds));
}

}  // namespace gpulab
