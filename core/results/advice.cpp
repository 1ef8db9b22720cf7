// Each rule compares the trace with what the work needs, and speaks only past a threshold that
// noise does not reach. Launches are looked at first: if they are too small to fill the GPU, the
// distance from the peak needs no other cause.
#include "results/advice.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"
#include "results/analysis.hpp"

namespace gpulab {
namespace {

// Below this, fixed costs hide everything else.
constexpr double least_bytes_to_advise = 4e6;
constexpr double least_bytes_to_fill_gpu = 1e5;
constexpr double near_peak_share = 0.4;
constexpr int threads_per_warp = 32;

void advise_on_copies(const Measurement& m, const VariantRecord& variant, const Machine& machine,
                      std::vector<Advice>& advice) {
  const BusyTimes busy = busy_times(m.timeline);
  double bytes = 0, pageable = 0, pageable_seconds = 0;
  for (const auto& activity : m.timeline) {
    if (activity.computes()) continue;
    bytes += activity.bytes;
    if (!activity.pageable) continue;
    pageable += activity.bytes;
    pageable_seconds += activity.end - activity.start;
  }
  if (variant.buffers == "device" || bytes < least_bytes_to_advise) return;
  if (pageable > bytes / 2) {
    const double pinned = std::min(machine.h2d_bytes_per_s, machine.d2h_bytes_per_s);
    advice.push_back(
        {"pageable-copies",
         translatable("It copies {} to and from pageable memory, at {} GB/s.",
                      format_bytes(pageable), format_number(pageable / pageable_seconds / 1e9)) +
             (pinned > 0 ? ' ' + translatable("Pinned memory reaches {} GB/s here.",
                                              format_number(pinned / 1e9))
                         : "")});
  }
  // At best, all else is hidden behind the longest of the three.
  const double apart = busy.kernel + busy.h2d + busy.d2h;
  const double could_hide = apart - std::max({busy.kernel, busy.h2d, busy.d2h});
  const bool hides_little = apart - busy.any < 0.1 * could_hide;
  const bool worth_hiding = could_hide > 0.02 * apart;
  if (variant.buffers == "pinned" && hides_little && worth_hiding) {
    advice.push_back(
        {"no-overlap", translatable("Its copies and kernels do not overlap. Cut into parts on "
                                    "{}, they could take up to {} less.",
                                    variant.backend == "openacc" ? msgid("several queues")
                                                                 : msgid("several streams"),
                                    format_percent(could_hide / apart))});
  }
  if (m.work.bytes > 0 && bytes > 1.2 * m.work.bytes) {
    advice.push_back(
        {"needless-copies",
         translatable("It copies {}, where {} would do. An output need not be copied in.",
                      format_bytes(bytes), format_bytes(m.work.bytes))});
  }
  if (pageable == 0 && m.gpu_busy && m.gpu_busy->median < 0.5 * m.total->median) {
    advice.push_back(
        {"gpu-idle", translatable("The GPU is idle for {} of the total. Allocating and freeing "
                                  "large buffers is the usual cause.",
                                  format_percent(1 - m.gpu_busy->median / m.total->median))});
  }
}

// True if the launches are too small to fill the GPU, which explains any distance from the peak.
bool advise_on_launches(const Measurement& m, const VariantRecord& variant, const Machine& machine,
                        std::vector<Advice>& advice) {
  std::int64_t blocks = 0, threads = 0;
  for (const auto& activity : m.timeline) {
    blocks = std::max(blocks, activity.grid[0] * activity.grid[1] * activity.grid[2]);
    threads = std::max(threads, activity.block[0] * activity.block[1] * activity.block[2]);
  }
  if (blocks == 0 || machine.gpus.empty() || m.work.bytes < least_bytes_to_fill_gpu) return false;
  const int processors = machine.gpus[0].multiprocessors;
  if (blocks == 1) {
    advice.push_back(
        {"one-gang",
         variant.backend == "openacc"
             ? translatable("Its loop runs in one gang, on 1 of the GPU's {} multiprocessors. "
                            "`parallel loop` spreads it over them all.",
                            processors)
             : translatable("Its loop runs in one block, on 1 of the GPU's {} multiprocessors.",
                            processors)});
  } else if (threads < threads_per_warp) {
    advice.push_back(
        {"small-blocks", translatable("Its blocks have {}, and a GPU runs threads in warps of 32.",
                                      translatable_count("{} thread", "{} threads", threads))});
  }
  return blocks == 1 || threads < threads_per_warp;
}

const char* cure_for(bool memory_bound, bool gpu) {
  if (memory_bound && gpu)
    return msgid(
        "Neighbouring threads should use neighbouring addresses, and there should be many "
        "thousands of them.");
  if (memory_bound)
    return msgid("Each thread should walk through a long piece of memory of its own.");
  if (gpu)
    return msgid(
        "The peak needs many operations on each value that is loaded, and threads that take the "
        "same branches.");
  return msgid("The peak needs vector instructions, and data that stays in the caches.");
}

}  // namespace

std::vector<Advice> advice_for(const Results& results, const Measurement& m) {
  const VariantRecord* variant = find_named(results.variants, m.variant);
  std::vector<Advice> advice;
  if (!variant || !time_of(m, Metric::total)) return advice;
  const Machine& machine = results.machines[m.machine];
  const bool explained = advise_on_launches(m, *variant, machine, advice);
  advise_on_copies(m, *variant, machine, advice);
  const auto share = share_of_peak(results, m);
  if (explained || !share || *share > near_peak_share ||
      m.work.bytes + m.work.flops < 10 * least_bytes_to_advise)
    return advice;
  const Roof roof = roof_of(results, m);
  const bool memory_bound = m.work.bytes * roof.flops > m.work.flops * roof.bytes_per_s;
  const bool gpu = m.on_gpu();
  const char* peak = memory_bound ? msgid("peak bandwidth") : msgid("peak arithmetic");
  advice.push_back(
      {"far-from-peak",
       (gpu ? translatable("Its kernels reach {} of the GPU's {}.", format_percent(*share), peak)
            : translatable("It reaches {} of the CPU's {}.", format_percent(*share), peak)) +
           ' ' + cure_for(memory_bound, gpu)});
  return advice;
}

const Measurement* largest_solved(const Results& results, const std::string& variant) {
  const auto worth = [](const Measurement& m) {
    return std::pair{m.work.bytes + m.work.flops, -m.total->median};
  };
  const Measurement* best = nullptr;
  for (const auto& m : results.measurements) {
    if (m.variant == variant && time_of(m, Metric::total) && (!best || worth(m) > worth(*best)))
      best = &m;
  }
  return best;
}

std::string advice_text(const Results& results) {
  std::string text;
  for (const auto& variant : results.variants) {
    if (variant.file.empty()) continue;
    const Measurement* best = largest_solved(results, variant.name);
    const std::vector<Advice> advice = best ? advice_for(results, *best) : std::vector<Advice>();
    if (!advice.empty())
      text += '\n' +
              tr("Advice for {variant}, at {settings}:",
                 {{"variant", variant.name}, {"settings", format_params(best->settings())}}) +
              '\n';
    for (const auto& item : advice) text += indent(translated(item.text), 2);
    const auto failed = [&](const Measurement& m) {
      return m.variant == variant.name && is_failure(m.status);
    };
    if (std::ranges::any_of(results.measurements, failed))
      text += '\n' +
              tr("{variant} is not right yet. `gpulab check {file}` says why.",
                 {{"variant", variant.name}, {"file", variant.file}}) +
              '\n';
  }
  return text;
}

}  // namespace gpulab
