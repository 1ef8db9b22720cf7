#include "runner/traffic.hpp"

#include <cmath>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "runner/counting.hpp"

namespace gpulab {
namespace {

constexpr double most_counted_bytes = 64 << 20, most_counting_seconds = 20;

// About half, with the same remainder, so that rows and edges fall as they do in the whole.
std::optional<std::int64_t> half_of(const ParamSpec& spec, std::int64_t value) {
  const std::int64_t unit = 256 * std::max<std::int64_t>(spec.multiple_of, 1);
  const std::int64_t half = value / unit / 2 * unit + value % unit;
  if (value < 2 * unit || static_cast<double>(half) < spec.low) return std::nullopt;
  return half;
}

// Whether the buffers and the work shrink in step with the parameter.
bool is_proportional(const Plan& plan, const Json& whole, const Json& part,
                     const std::string& name) {
  const double share = part[name].get<double>() / whole[name].get<double>();
  const auto follows = [&](double of_part, double of_whole) {
    return std::abs(of_part - share * of_whole) <= 0.01 * of_part;
  };
  try {
    const Problem large(plan.lab, whole, plan.base), small(plan.lab, part, plan.base);
    return follows(small.total_bytes(), large.total_bytes()) &&
           follows(small.flops(), large.flops());
  } catch (const Error&) {
    return false;  // the lab refuses that size
  }
}

double largest_gpu_problem(const Plan& plan) {
  std::set<std::string> seen;
  double largest = 0;
  for (const Job& job : plan.jobs) {
    if (needs_gpu(plan.entries[job.entry].backend) && seen.insert(plan.problem_key(job)).second)
      largest = std::max(largest, Problem(plan.lab, job.params, plan.base).bytes_moved());
  }
  return largest;
}

std::optional<double> traffic_of(const Plan& plan, const Job& job, const fs::path& cache,
                                 const Confine& confine) {
  const Entry& entry = plan.entries[job.entry];
  const Module module =
      build_counted({.interface = plan.lab->interface_of(entry),
                     .spec = entry,
                     .source = entry.file.value_or(variant_source(*plan.lab, entry)),
                     .defines = plan.defines_of(job),
                     .cache = cache,
                     .confine = confine});
  if (module.file.empty()) return std::nullopt;
  const Json params = part_to_count(plan, job);
  Problem part(plan.lab, params, plan.base);
  Arena arena;
  Workload workload(part, arena);
  workload.refill(plan.seed);
  const CountedCall call = count_call(module.file, workload, arena,
                                      {.memory = entry.memory,
                                       .seconds = most_counting_seconds,
                                       .knobs = params,
                                       .confine = confine});
  const double bytes = total_counts(call.tally).requested_bytes();
  if (!call.failure.empty() || bytes <= 0 ||
      evidence::first_of_type<evidence::LibraryCall>(call.events))
    return std::nullopt;
  return bytes * Problem(plan.lab, job.params, plan.base).flops() / part.flops();
}

}  // namespace

Json part_to_count(const Plan& plan, const Job& job) {
  Json params = job.params;
  for (const ParamSpec& spec : plan.lab->params) {
    if (spec.type != ParamType::integer || spec.use != ParamUse::problem ||
        !params.contains(spec.name))
      continue;
    while (Problem(plan.lab, params, plan.base).total_bytes() > most_counted_bytes) {
      const auto half = half_of(spec, params[spec.name]);
      if (!half) break;
      Json part = params;
      part[spec.name] = *half;
      if (!is_proportional(plan, params, part, spec.name)) break;
      params = part;
    }
    if (params != job.params) break;
  }
  return params;
}

std::map<const Job*, double> count_traffic(const Plan& plan, const std::vector<const Job*>& jobs,
                                           const fs::path& cache, const Confine& confine) {
  std::vector<const Job*> counted;
  const double largest = jobs.empty() ? 0 : largest_gpu_problem(plan);
  double most_bytes = 1;
  for (const Job* job : jobs) {
    const Entry& entry = plan.entries[job->entry];
    if (!entry.can_be_counted()) continue;
    const Problem problem(plan.lab, job->params, plan.base);
    if (problem.bytes_moved() < largest || problem.flops() <= 0 ||
        !fs::exists(entry.file.value_or(variant_source(*plan.lab, entry))))
      continue;
    counted.push_back(job);
    const Problem part(plan.lab, part_to_count(plan, *job), plan.base);
    most_bytes = std::max(most_bytes, Workload::bytes_needed(part) + part.total_bytes());
  }
  // A compiler may take this much. The emulator's device has a copy of each buffer too.
  constexpr double compiler_bytes = 5e8;
  const double room_for = available_memory_bytes() / (most_bytes + compiler_bytes);
  std::map<const Job*, double> traffic;
  if (room_for < 1) return traffic;
  std::mutex mutex;
  const auto count_one = [&](std::size_t at, std::size_t) {
    const bool is_students = plan.entries[counted[at]->entry].file.has_value();
    const auto bytes = traffic_of(plan, *counted[at], is_students ? cache : fs::path(),
                                  is_students ? confine : Confine());
    const std::lock_guard lock(mutex);
    if (bytes) traffic[counted[at]] = *bytes;
  };
  parallel_for(counted.size(), 1, count_one,
               static_cast<int>(std::min<double>(usable_cores(), room_for)));
  return traffic;
}

}  // namespace gpulab
