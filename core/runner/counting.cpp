#include "runner/counting.hpp"

#include "base/translation.hpp"

namespace gpulab {

Module build_counted(Recipe recipe, PrecompiledHeaders* precompiled) {
  recipe.machine = {};
  // Directives are counted in the build that checks them.
  const bool is_cuda = recipe.spec.backend == Backend::cuda;
  recipe.purpose = is_cuda ? Purpose::counting : Purpose::emulating;
  return is_cuda ? build_lean_first(recipe, precompiled) : build_module(recipe);
}

CountedCall count_call(const fs::path& module, const Workload& workload, const Arena& arena,
                       const CountingOptions& options) {
  const Problem& problem = workload.problem();
  Worker worker({.module = module,
                 .processor = Processor::emulator,
                 .memory = options.memory,
                 .threads = std::max(4, options.gpus),
                 .gpus = options.gpus,
                 .timeout = options.seconds,
                 .confine = options.confine},
                arena);
  const Scrutiny scrutiny{.counting = options.counting,
                          .work = problem.flops() + problem.total_bytes(),
                          .seconds = options.seconds};
  CountedCall counted;
  try {
    worker.load();
    worker.bind(workload.slots());
    const bool is_verified = options.counting == Scrutiny::Counting::requirement;
    CallResult result =
        worker.call(problem, options.knobs, {.whole = is_verified, .scrutiny = scrutiny});
    counted.events = std::move(result.events);
    if (!result.gpu_error.empty())
      counted.failure = translatable("a kernel failed: {}", result.gpu_error);
  } catch (const Death& death) {
    counted.events = death.events;
    counted.failure = death.text();
    counted.has_timed_out = death.cause == Death::Cause::timeout;
  }
  for (evidence::Event& event : counted.events) {
    if (auto* tally = std::get_if<evidence::Tally>(&event)) counted.tally = std::move(*tally);
  }
  return counted;
}

Counts total_counts(const evidence::Tally& tally) {
  Counts total;
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const evidence::Demand& demand : kernel.demands) total.add(demand.counts);
  }
  return total;
}

double threads_at_work(const evidence::Tally& tally) {
  double all = 0, busiest = 0;
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const evidence::Demand& demand : kernel.demands) {
      all += demand.accesses;
      busiest += demand.busiest_threads_accesses;
    }
  }
  for (const evidence::RegionTally& region : tally.regions) {
    all += region.work;
    busiest += region.span;
  }
  return all / std::max(busiest, 1.0);
}

}  // namespace gpulab
