#include "course/grading/judging/basis.hpp"

#include <set>

#include "plugin/problem.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

constexpr std::size_t basis_length = 24;

std::string hash_with_data(const LabPointer& lab, Json settings, const std::vector<Json>& cases) {
  std::set<fs::path> files;
  for (const auto& params : cases) {
    for (const auto& file : Problem(lab, params, lab->folder()).data_files()) files.insert(file);
  }
  for (const auto& file : files) settings.push_back(sha256(read_file(file)));
  return sha256(dump({settings, cases}));
}

Json settings_of(const Lab& lab, const Requirement& requirement) {
  Json settings = {requirement.name, requirement.help, requirement.sizes.size()};
  for (const auto& [measure, at_least, at_most, of] : requirement.conditions) {
    const VariantSpec* variant = find_named(lab.variants, of);
    settings.push_back({name_of(measure), at_least.value_or(-1), at_most.value_or(-1), of,
                        variant ? variant_hash(lab, *variant) : ""});
  }
  return settings;
}

std::string hash_of_files(const Contents& files) {
  std::string listing;
  for (const auto& [name, text] : files) listing += sha256(name) + sha256(text);
  return sha256(listing);
}

}  // namespace

Bases::Bases(const LabPointer& lab, const Assignment& assignment, const Conditions& conditions) {
  const Json common = {GPULAB_VERSION,
                       conditions.seed,
                       conditions.memory_bytes,
                       conditions.sandboxed,
                       sha256(read_file(lab->file)),
                       hash_of_files(assignment.starters),
                       hash_of_files(lab->headers),
                       assignment.task_files};
  for (const auto& task : assignment.tasks) {
    const Json of_task = {common,         task.solution, task.forbid,
                          task.libraries, task.timeout,  task.functions};
    Json settings = {of_task, task.finding_hints, task.classic.size()};
    std::vector<Json> cases;
    for (const auto* list : {&task.cases, &task.classic}) {
      for (const auto& test : *list) {
        settings.push_back({test.group, test.hidden});
        cases.push_back(test.params);
      }
    }
    for (const Requirement& requirement : task.requirements) {
      settings.push_back(settings_of(*lab, requirement));
      for (const auto& size : requirement.sizes) cases.push_back(size.params);
    }
    checks_[task.name] = hash_with_data(lab, settings, cases);
    if (!task.speed) continue;
    const SpeedGoal& goal = *task.speed;
    const std::string against = variant_hash(*lab, *find_named(lab->variants, goal.against));
    speeds_[task.name] =
        hash_with_data(lab, {of_task, goal.against, goal.metric, against}, goal.sizes);
  }
}

std::string Bases::of_check(const Task& task, const std::string& work) const {
  return sha256(checks_.at(task.name) + work).substr(0, basis_length);
}

std::string Bases::of_speed(const Task& task, const std::string& work) const {
  return task.speed ? sha256(speeds_.at(task.name) + work).substr(0, basis_length) : "";
}

std::string hash_of(const HandedIn& handed) {
  return hash_of_files(handed.sources) + (handed.is_partial ? "partial" : "");
}

}  // namespace gpulab
