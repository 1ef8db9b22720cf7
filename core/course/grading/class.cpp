#include "course/grading/class.hpp"

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "course/workspace.hpp"

namespace gpulab {
namespace {

constexpr int most_default_jobs = 16;

std::size_t part_number_of(std::size_t submission, std::size_t count) {
  return submission % count + 1;
}

}  // namespace

std::vector<Task> chosen_tasks(const LabPointer& lab, const Strings& names) {
  const Workspace all{.lab = lab, .tasks = require_lab_file(lab).tasks};
  if (names.empty()) return all.tasks;
  Strings chosen;
  for (const auto& name : names) chosen.push_back(all.task_named(name).name);
  std::vector<Task> tasks = all.tasks;
  std::erase_if(tasks, [&](const Task& task) { return !has(chosen, task.name); });
  return tasks;
}

std::vector<fs::path> grading_secrets(const Lab& lab, const std::vector<fs::path>& named) {
  std::vector<fs::path> secrets = {lab.file, lab.folder(), install_prefix() / "lib/gpulab"};
  append(secrets, named);
  return secrets;
}

int jobs_that_fit(double memory_bytes) {
  const auto by_memory = static_cast<int>(available_memory_bytes() / memory_bytes);
  return std::clamp(by_memory, 1, std::min(most_default_jobs, usable_cores()));
}

std::vector<const Submission*> share_of(const Class& graded,
                                        const std::function<bool(std::size_t)>& takes) {
  std::vector<const Submission*> share;
  for (std::size_t s = 0; s < graded.submissions.size(); ++s) {
    if (takes(s)) share.push_back(&graded.submissions[s]);
  }
  return share;
}

std::vector<std::size_t> parts_worth_running(const Class& graded, std::size_t count) {
  std::vector<std::size_t> numbers;
  for (std::size_t s = 0; s < graded.submissions.size(); ++s) {
    const StudentRecord record = graded.grader.current_record(graded.submissions[s]);
    if (graded.grader.could_improve(record)) add_once(numbers, part_number_of(s, count));
  }
  return numbers;
}

std::map<std::size_t, Strings> ungraded_by_part(const Class& graded, std::size_t count) {
  std::map<std::size_t, Strings> students;
  for (std::size_t s = 0; s < graded.submissions.size(); ++s) {
    const Submission& submission = graded.submissions[s];
    if (!graded.grader.is_whole(graded.grader.current_record(submission)))
      students[part_number_of(s, count)].push_back(submission.student);
  }
  return students;
}

}  // namespace gpulab
