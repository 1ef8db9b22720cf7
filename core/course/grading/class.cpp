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

const Submission& submission_called(const std::string& who, const Submissions& submissions,
                                    const Roster& roster) {
  const Enrolled* with_id = roster.with_id(who);
  const std::vector<const Enrolled*> named = with_id ? std::vector{with_id} : roster.named(who);
  if (named.size() > 1)
    throw Error("\"{}\" could be any of {} students. Give the id.", who, named.size());
  for (const auto& submission : submissions.all) {
    if (!named.empty() && submission.key() == named[0]->key()) return submission;
  }
  throw Error("\"{}\" has no submission here. Give a name or an id as grades.csv has it.", who);
}

int jobs_that_fit(double memory_bytes) {
  const auto by_memory = static_cast<int>(available_memory_bytes() / memory_bytes);
  return std::clamp(by_memory, 1, std::min(most_default_jobs, usable_cores()));
}

std::vector<const Submission*> share_of(const Class& graded,
                                        const std::function<bool(std::size_t)>& takes) {
  std::vector<const Submission*> share;
  for (std::size_t s = 0; s < graded.submissions.all.size(); ++s) {
    if (takes(s)) share.push_back(&graded.submissions.all[s]);
  }
  return share;
}

std::vector<std::size_t> parts_worth_running(const Class& graded, std::size_t count) {
  std::vector<std::size_t> numbers;
  for (std::size_t s = 0; s < graded.submissions.all.size(); ++s) {
    const StudentRecord record = graded.grader.work_of(graded.submissions.all[s]).record;
    if (graded.grader.could_improve(record)) add_once(numbers, part_number_of(s, count));
  }
  return numbers;
}

std::map<std::size_t, Strings> ungraded_by_part(const Class& graded, std::size_t count) {
  std::map<std::size_t, Strings> students;
  for (std::size_t s = 0; s < graded.submissions.all.size(); ++s) {
    const Submission& submission = graded.submissions.all[s];
    if (!graded.grader.is_whole(graded.grader.work_of(submission).record))
      students[part_number_of(s, count)].push_back(submission.label);
  }
  return students;
}

}  // namespace gpulab
