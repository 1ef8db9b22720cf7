#include "course/cluster/run_parts.hpp"

#include <set>

#include "base/regex.hpp"
#include "runner/journal.hpp"

namespace gpulab {
namespace {

void add_part(Results part, const fs::path& file, Results& all) {
  auto machine =
      std::ranges::find(all.machines, part.machines.at(0).hardware(), &Machine::hardware);
  if (machine == all.machines.end()) machine = all.machines.insert(machine, part.machines[0]);
  machine->busy = std::max(machine->busy, part.machines[0].busy);
  for (std::size_t v = 0; v < part.variants.size(); ++v) {
    if (!part.variants[v].compiler.empty()) all.variants.at(v) = part.variants[v];
  }
  const fs::path outputs = fs::path(file).replace_extension(".outputs");
  for (auto& measurement : part.measurements) {
    measurement.machine = static_cast<std::size_t>(machine - all.machines.begin());
    for (auto& saved : measurement.saved) {
      const fs::path name = fs::path(saved).filename();
      // Those of a part that was restored are in their place already.
      if (fs::exists(parts_folder(file) / saved))
        write_file(outputs / name, read_file(parts_folder(file) / saved));
      saved = outputs.filename() / name;
    }
    all.measurements.push_back(std::move(measurement));
  }
}

}  // namespace

std::vector<std::size_t> problem_numbers(const Plan& plan) {
  std::map<std::string, std::size_t> known;
  std::vector<std::size_t> numbers;
  for (const auto& job : plan.jobs) {
    const auto [problem, is_new] = known.try_emplace(plan.problem_key(job), known.size());
    numbers.push_back(problem->second);
  }
  return numbers;
}

std::function<bool(const Job&)> jobs_of_part(const Plan& plan, Part part) {
  return [&plan, part, problems = problem_numbers(plan)](const Job& job) {
    const auto index = static_cast<std::size_t>(&job - plan.jobs.data());
    return part.takes(problems[index]);
  };
}

fs::path parts_folder(const fs::path& results) {
  return fs::path(results).replace_extension(".parts");
}

fs::path part_file(const fs::path& results, Part part) {
  return parts_folder(results) / fmt::format("{}-of-{}.json", part.number, part.count);
}

std::size_t count_of_parts(const fs::path& results) {
  std::size_t count = 0;
  for (const auto& file : list_folder(parts_folder(results))) {
    const std::string name = file.filename();
    std::smatch match;
    if (!std::regex_match(name, match, std::regex(R"(\d+-of-(\d{1,4})\.json)"))) continue;
    if (count != 0 && count != std::stoul(match[1]))
      throw Error("{} holds parts of {} and of {}. Delete those of the older run.",
                  parts_folder(results).string(), count, match.str(1));
    count = std::stoul(match[1]);
  }
  return count;
}

void sort_as_planned(const Plan& plan, Results& results) {
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const auto& job : plan.jobs)
    places.try_emplace({plan.entries[job.entry].name, dump(job.params)}, places.size());
  std::multimap<std::size_t, Measurement> sorted;
  for (auto& m : results.measurements) {
    const std::size_t place = places[{m.variant, dump(m.params)}];
    sorted.emplace(place, std::move(m));
  }
  results.measurements.clear();
  for (auto& [place, m] : sorted) results.measurements.push_back(std::move(m));
}

void restore_parts(const Plan& plan, Results stored, const fs::path& results, std::size_t count) {
  using Identity = std::pair<std::string, std::string>;  // a variant, and its params
  const std::vector<std::size_t> problems = problem_numbers(plan);
  std::map<Identity, std::size_t> part_of;
  std::vector<std::set<Identity>> lacking(count);
  for (std::size_t j = 0; j < plan.jobs.size(); ++j) {
    const Identity job{plan.entries[plan.jobs[j].entry].name, dump(plan.jobs[j].params)};
    lacking[part_of[job] = problems[j] % count].insert(job);
  }
  std::vector<std::vector<Measurement>> parts(count);
  for (Measurement& m : std::exchange(stored.measurements, {})) {
    const auto part = part_of.find({m.variant, dump(m.params)});
    if (part == part_of.end()) continue;
    lacking[part->second].erase(part->first);
    parts[part->second].push_back(std::move(m));
  }
  for (std::size_t p = 0; p < count; ++p) {
    const auto is_elsewhere = [&](const Measurement& m) {
      return m.machine != parts[p][0].machine;
    };
    if (!parts[p].empty() && (!lacking[p].empty() || std::ranges::any_of(parts[p], is_elsewhere)))
      throw Error(
          "{} was begun without --slurm, or with other --parts. Resume it so, or name "
          "another file.",
          results.string());
  }
  for (std::size_t p = 0; p < count; ++p) {
    if (parts[p].empty() || std::ranges::any_of(parts[p], &Measurement::disturbed)) continue;
    Results part = stored;
    part.complete = true;
    part.machines = {stored.machines[parts[p][0].machine]};
    part.measurements = std::move(parts[p]);
    for (Measurement& m : part.measurements) m.machine = 0;
    write_file(part_file(results, {p + 1, count}), results_text(part));
  }
}

Merged merge_parts(const Plan& plan, const fs::path& results, std::size_t count) {
  Merged merged{.results = empty_results(plan), .count = count};
  for (std::size_t number = 1; number <= count; ++number) {
    const fs::path file = part_file(results, {number, count});
    Results part = fs::exists(file) ? resumed_results(file, plan) : Results();
    if (fs::exists(file) && part.complete) {
      add_part(std::move(part), results, merged.results);
    } else {
      merged.missing.push_back(number);
    }
  }
  sort_as_planned(plan, merged.results);
  merged.results.complete = merged.missing.empty();
  return merged;
}

}  // namespace gpulab
