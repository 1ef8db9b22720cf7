#include "course/cluster/split_run.hpp"

#include "runner/destination.hpp"

namespace gpulab {
namespace {

Merged merge_and_save(const Plan& plan, const fs::path& file, std::size_t count) {
  Merged merged = merge_parts(plan, file, count);
  if (merged.results.machines.empty()) merged.results.machines = {probe_machine()};
  write_file(file, results_text(merged.results));
  return merged;
}

// Until all are there, the parts are what a resumed run starts from.
Merged merge_and_tidy(const Plan& plan, const fs::path& file, std::size_t count) {
  Merged merged = merge_and_save(plan, file, count);
  if (merged.missing.empty()) fs::remove_all(parts_folder(file));
  return merged;
}

}  // namespace

Merged merge_run(const Plan& plan, const fs::path& file) {
  const WriteLock lock(file);
  const std::size_t count = count_of_parts(file);
  if (count == 0) throw Error("there are no parts to merge in {}", parts_folder(file).string());
  return merge_and_tidy(plan, file, count);
}

Merged run_split(const Plan& plan, const fs::path& file, const SplitOptions& options) {
  const WriteLock lock(file);
  if (!options.resume) fs::remove_all(parts_folder(file));
  std::size_t count = count_of_parts(file);
  if (count == 0) {
    count = std::min(options.most_parts, std::ranges::max(problem_numbers(plan)) + 1);
    if (options.resume && holds_results(file)) {
      Results stored = resumed_results(file, plan);
      if (stored.complete && !stored.is_disturbed()) return {.results = std::move(stored)};
      restore_parts(plan, std::move(stored), file, count);
    }
  }
  const Merged so_far = merge_and_save(plan, file, count);
  options.run_parts(so_far.missing, count);
  return merge_and_tidy(plan, file, count);
}

}  // namespace gpulab
