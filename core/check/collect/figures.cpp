#include "check/collect/figures.hpp"

#include <mutex>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

using Direction = evidence::Copy::Direction;

double bytes_copied(const evidence::Tally& tally, std::initializer_list<Direction> directions,
                    double evidence::CopyTally::* part = &evidence::CopyTally::bytes) {
  double bytes = 0;
  for (const evidence::CopyTally& copy : tally.copies)
    bytes += has(directions, copy.direction) ? copy.*part : 0;
  return bytes;
}

double sum_over_launches(const evidence::Tally& tally, double evidence::Demand::* part) {
  double sum = 0;
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const evidence::Demand& demand : kernel.demands) sum += demand.*part;
  }
  return sum;
}

double launches_in(const evidence::Tally& tally) {
  double launches = sum_over_launches(tally, &evidence::Demand::launches);
  for (const evidence::RegionTally& region : tally.regions) launches += region.runs;
  return launches;
}

// Memory that is only written is not used.
bool reads_from(const evidence::Tally& tally, evidence::Space space) {
  // One instruction may reach two spaces, and its example is of only one.
  const Counter requests =
      space == evidence::Space::shared ? Counter::shared_requests : Counter::constant_requests;
  const auto reads = [&](const evidence::SiteCounts& site) {
    return site.example && site.example->sort != evidence::WarpAccess::Sort::store &&
           (site.example->space == space || site.counts[requests] > 0);
  };
  return std::ranges::any_of(tally.kernels, [&](const evidence::KernelTally& kernel) {
    return std::ranges::any_of(kernel.sites, reads);
  });
}

std::string key_of(const Condition& condition, const Json& params) {
  return fmt::format("{} of {} at {}", name_of(condition.measure), condition.of, dump(params));
}

double observe_reference(const LabPointer& lab, const Condition& condition, const Json& params) {
  const VariantSpec& variant = *find_named(lab->variants, condition.of);
  const fs::path source = variant_source(*lab, variant),
                 stored = lab->folder() / reference_figures_file;
  if (!fs::exists(source)) {
    const Json figures =
        fs::exists(stored) ? Json::parse(read_file(stored), nullptr, false) : Json();
    const auto figure = figures.find(key_of(condition, params));
    if (figure != figures.end() && figure->is_number()) return *figure;
    throw Error("this copy of the lab has neither the source of {} nor its counts", variant.name);
  }
  const Module module =
      build_to_observe({.interface = lab->interface_of(variant), .spec = variant, .source = source},
                       needs_counters(condition.measure));
  if (module.file.empty()) throw Error("{} cannot be built for the emulator", variant.name);
  const ObservedCall observed = observe_call(lab, variant, module, params, {});
  if (!observed.is_right || (observed.is_librarys_work && needs_counters(condition.measure)))
    throw Error("the emulator cannot count {} at {}", variant.name, format_params(params));
  return figure_of(observed.call.tally, condition.measure);
}

}  // namespace

Module build_to_observe(Recipe recipe, bool with_counters, PrecompiledHeaders* precompiled) {
  if (with_counters) return build_counted(std::move(recipe));
  recipe.purpose = Purpose::emulating;
  return recipe.spec.backend == Backend::cuda ? build_lean_first(recipe, precompiled)
                                              : build_module(recipe);
}

ObservedCall observe_call(const LabPointer& lab, const VariantSpec& spec, const Module& module,
                          const Json& params, CountingOptions options) {
  Problem problem(lab, params, lab->folder());
  // The emulator's device has a copy of each buffer too.
  if (Workload::bytes_needed(problem) + problem.total_bytes() > available_memory_bytes())
    throw Unavailable(msgid("this machine has too little free memory"));
  Arena arena;
  Workload workload(problem, arena);
  workload.refill(1);
  options.counting = Scrutiny::Counting::requirement;
  options.memory = spec.memory;
  options.gpus = spec.many_gpus ? 2 : 1;
  ObservedCall observed{.call = count_call(module.file, workload, arena, options)};
  observed.is_right = observed.call.failure.empty() && verify_whole(workload).fault.empty();
  evidence::Tally own = observed.call.tally;
  const bool uses_library =
      std::erase_if(own.kernels, std::mem_fn(&evidence::KernelTally::is_librarys)) > 0 ||
      evidence::first_of_type<evidence::LibraryCall>(observed.call.events);
  observed.is_librarys_work =
      uses_library && sum_over_launches(own, &evidence::Demand::accesses) < size_of(problem) / 2;
  return observed;
}

double share_overlapping(const evidence::Tally& tally) {
  const auto crossing = {Direction::to_gpu, Direction::from_gpu};
  return std::min(bytes_copied(tally, crossing, &evidence::CopyTally::overlapping_bytes) /
                      std::max(bytes_copied(tally, crossing), 1.0),
                  tally.overlapping_threads / std::max(tally.threads, 1.0));
}

double figure_of(const evidence::Tally& tally, const Measure& measure) {
  if (const auto* counter = std::get_if<Counter>(&measure)) return total_counts(tally)[*counter];
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  switch (std::get<Observed>(measure)) {
    case Observed::threads: return threads_at_work(tally);
    case Observed::launches: return launches_in(tally);
    case Observed::bytes_copied:
      return bytes_copied(tally, {Direction::to_gpu, Direction::from_gpu});
    case Observed::bytes_to_gpu: return bytes_copied(tally, {Direction::to_gpu});
    case Observed::bytes_from_gpu: return bytes_copied(tally, {Direction::from_gpu});
    case Observed::copies_overlap:
      return truth(share_overlapping(tally) >= least_share_overlapping);
    case Observed::active_lanes: return total_counts(tally).active_lanes();
    case Observed::bank_conflicts: return total_counts(tally).bank_conflicts();
    case Observed::shared_lanes: return total_counts(tally).active_shared_lanes();
    case Observed::shuffles: return total_counts(tally).shuffles();
    case Observed::shared_memory: return truth(reads_from(tally, evidence::Space::shared));
    case Observed::constant_memory: return truth(reads_from(tally, evidence::Space::constant));
  }
  return 0;
}

// A whole class asks for the same few.
double reference_figure(const LabPointer& lab, const Condition& condition, const Json& params) {
  static std::mutex mutex;
  static std::map<std::pair<fs::path, std::string>, double> known;
  const std::lock_guard lock(mutex);
  const std::pair key{lab->file, key_of(condition, params)};
  if (!known.contains(key)) known[key] = observe_reference(lab, condition, params);
  return known[key];
}

std::string reference_figures_text(const LabPointer& lab, const std::vector<Task>& tasks) {
  Json figures;
  for (const Task& task : tasks) {
    for (const Requirement& requirement : task.requirements) {
      for (const Condition& condition : requirement.conditions) {
        if (condition.of.empty()) continue;
        for (const TestCase& size : requirement.sizes)
          figures[key_of(condition, size.params)] = reference_figure(lab, condition, size.params);
      }
    }
  }
  return figures.empty() ? "" : dump(figures, 1) + '\n';
}

}  // namespace gpulab
