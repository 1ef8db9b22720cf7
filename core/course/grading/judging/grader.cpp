// A task is checked if it has no verdict on today's basis, if it is pending, or if a GPU can now
// say more about it. Whatever may be this machine's fault is pending, and so is tried again.
#include "course/grading/judging/grader.hpp"

#include <mutex>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/translation.hpp"
#include "course/grading/judging/confirm.hpp"
#include "course/grading/judging/verdict.hpp"

namespace gpulab {
namespace {

TaskRecord not_judged(const Task& task, const std::string& problem,
                      const std::string& reason = "") {
  return {.status = GradeStatus::pending,
          .problem = translatable("{} is not judged: {}", task.file_name(), problem),
          .reason = reason};
}

TaskRecord missing(const Task& task, const std::string& problem) {
  TaskRecord record{
      .status = GradeStatus::failed, .kind = name_of(Kind::missing_file), .problem = problem};
  for (const auto& test : task.cases) record.groups[test.group] = false;
  for (const auto& requirement : task.requirements) record.requirements[requirement.name] = false;
  return record;
}

// What was seen stays in the feedback, but settles nothing.
TaskRecord in_doubt(const Task& task, const TaskRecord& seen, const std::string& doubt) {
  TaskRecord record =
      not_judged(task, msgid("it failed as it might by the machine's fault"), doubt);
  record.feedback = seen.feedback;
  return record;
}

bool is_unsettled(const Task& task, const TaskRecord& record) {
  return record.status == GradeStatus::pending ||
         record.requirements.size() < task.requirements.size();
}

bool is_due_for_timing(const Task& task, const TaskRecord& record) {
  return task.speed && record.status == GradeStatus::passed && record.speed.basis.empty();
}

}  // namespace

Grader::Grader(LabPointer lab, Assignment assignment, const Gradebook& book, Machine machine,
               bool sandboxed)
    : lab_(std::move(lab)),
      assignment_(std::move(assignment)),
      book_(book),
      machine_(std::move(machine)),
      bases_(lab_, assignment_,
             {.seed = book.seed(), .memory_bytes = book.memory_bytes(), .sandboxed = sandboxed}) {}

// Which file is the answer depends on the other tasks too.
std::string Grader::share_of_basis(const Work& work, const Task& task) const {
  const TaskFile& file = work.files.at(task.name);
  return work.hash + file.path + '\n' + file.problem;
}

Grader::Work Grader::work_of(const Submission& submission) const {
  Work work{.handed = HandedIn(submission, assignment_.task_files),
            .record = book_.read(submission)};
  work.hash = hash_of(work.handed);
  for (const auto& task : assignment_.tasks) {
    work.files[task.name] = find_task_file(work.handed.sources, task, assignment_);
    if (!work.handed.machine_failure.empty())
      work.record[task.name] =
          not_judged(task, msgid("the files could not be read"), work.handed.machine_failure);
    const auto found = work.record.find(task.name);
    if (found == work.record.end() || !work.handed.machine_failure.empty()) continue;
    const std::string share = share_of_basis(work, task);
    if (found->second.speed.basis != bases_.of_speed(task, share)) found->second.speed = {};
    if (found->second.basis != bases_.of_check(task, share)) work.record.erase(found);
  }
  return work;
}

std::optional<BuildFiles> Grader::build_files(const Work& work, const Task& task) const {
  const std::string& path = work.files.at(task.name).path;
  if (path.empty()) return std::nullopt;
  return files_to_build(work.handed.sources, path, task, assignment_);
}

bool Grader::is_whole(const StudentRecord& record) const {
  return std::ranges::all_of(assignment_.tasks, [&](const Task& task) {
    return record.contains(task.name) && !is_due_for_timing(task, record.at(task.name));
  });
}

bool Grader::could_improve(const StudentRecord& record) const {
  return !is_whole(record) || std::ranges::any_of(assignment_.tasks, [&](const Task& task) {
    const TaskRecord& earlier = record.at(task.name);
    return is_unsettled(task, earlier) || earlier.speed.status == GradeStatus::pending ||
           (needs_gpu(task.backend) && !earlier.ran_on.empty() && !earlier.with_gpu);
  });
}

// What a GPU said is never replaced by what a machine without one says.
bool Grader::is_due_for_check(const Task& task, const StudentRecord& record) const {
  if (!record.contains(task.name)) return true;
  const TaskRecord& earlier = record.at(task.name);
  const bool has_gpu = !machine_.gpus.empty();
  const bool gains_gpu =
      has_gpu && !earlier.with_gpu && needs_gpu(task.backend) && !earlier.ran_on.empty();
  return gains_gpu || (is_unsettled(task, earlier) && (has_gpu || !earlier.with_gpu));
}

CheckOptions Grader::options_for(const Task& task, const Stage& stage) const {
  constexpr int too_few_to_precompile = 4;
  const bool are_many = task.backend == Backend::cuda && ++cuda_checks_ > too_few_to_precompile;
  return {.grading = true,
          .seed = book_.seed(),
          .cache = stage.cache(),
          .confine = stage.confine(),
          .precompiled = are_many ? &precompiled_ : nullptr};
}

TaskRecord Grader::judge(const Task& task, const Work& work, const Confine& confine, Pass pass,
                         Checked& checked) const {
  const TaskFile& found = work.files.at(task.name);
  const std::string unread = msgid("not all of the submission could be read");
  if (found.is_ambiguous) return {.status = GradeStatus::pending, .problem = found.problem};
  if (found.path.empty())
    return work.handed.is_partial ? not_judged(task, unread, found.problem)
                                  : missing(task, found.problem);
  const Stage stage(build_files(work, task).value(), confine);
  const CheckOptions options = options_for(task, stage);
  const Subject subject{lab_, task, stage.file(), machine_, options};
  const Confirmation result = pass == Pass::first ? Confirmation{check_file(subject)}
                                                  : confirm(subject, book_.memory_bytes());
  TaskRecord record = verdict_of(task, result.report);
  if (pass == Pass::first && result.report.may_be_the_machine) {
    checked.unconfirmed.push_back(&task);
    record = in_doubt(task, record, "that is not confirmed yet");
  }
  if (!result.doubt.empty()) record = in_doubt(task, record, result.doubt);
  const bool may_lack_a_header =
      record.status == GradeStatus::failed && result.report.cases.empty();
  if (may_lack_a_header && work.handed.is_partial)
    record = not_judged(task, unread, record.problem);
  record.problem = found.problem + (found.problem.empty() || record.problem.empty() ? "" : "; ") +
                   record.problem;
  return record;
}

Grader::Checked Grader::check(const Submission& submission, const Confine& confine, Pass pass,
                              const std::vector<const Task*>& tasks) const {
  Work work = work_of(submission);
  Checked checked;
  if (!work.handed.machine_failure.empty()) return checked;
  bool has_judged = false;
  for (const Task* task : tasks) {
    if (!is_due_for_check(*task, work.record)) continue;
    TaskRecord fresh;
    try {
      fresh = judge(*task, work, confine, pass, checked);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      fresh = not_judged(*task, msgid("the check broke off"), error.what());
    }
    fresh.basis = bases_.of_check(*task, share_of_basis(work, *task));
    fresh.hardware = machine_.hardware();
    fresh.with_gpu =
        !machine_.gpus.empty() && (fresh.ran_on == "gpu" || fresh.status == GradeStatus::failed);
    const auto earlier = work.record.find(task->name);
    checked.changed |= earlier == work.record.end() || earlier->second.feedback != fresh.feedback ||
                       earlier->second.status != fresh.status;
    work.record[task->name] = std::move(fresh);
    has_judged = true;
  }
  // The same signal may have ended a compiler, which is not the student's fault.
  throw_if_interrupted();
  if (has_judged) book_.write(submission, work.record);
  return checked;
}

bool Grader::time(const Submission& submission, const Confine& confine, SpeedJudge& judge) const {
  Work work = work_of(submission);
  bool changed = false;
  for (const auto& task : assignment_.tasks) {
    if (!work.record.contains(task.name)) continue;
    SpeedRecord& speed = work.record[task.name].speed;
    const bool was_pending = speed.status == GradeStatus::pending;
    if (!is_due_for_timing(task, work.record[task.name]) && !was_pending) continue;
    try {
      speed = judge.time(task, Stage(build_files(work, task).value(), confine));
    } catch (const std::runtime_error& error) {
      speed = {.status = GradeStatus::pending,
               .text = msgid("Its speed is not judged yet."),
               .reason = error.what()};
    }
    speed.basis = bases_.of_speed(task, share_of_basis(work, task));
    speed.hardware = machine_.hardware();
    throw_if_interrupted();
    book_.write(submission, work.record);
    changed |= !was_pending || speed.status != GradeStatus::pending;
  }
  return changed;
}

std::size_t Grader::grade(const std::vector<const Submission*>& submissions, const Confine& confine,
                          int jobs, const OnProgress& on_progress) const {
  std::vector<const Task*> tasks;
  tasks.reserve(assignment_.tasks.size());
  for (const auto& task : assignment_.tasks) tasks.push_back(&task);
  std::vector<Checked> checked(submissions.size());
  std::mutex mutex;
  std::size_t done = 0;
  const auto check_one = [&](std::size_t s, std::size_t) {
    checked[s] = check(*submissions[s], confine, Pass::first, tasks);
    const std::lock_guard lock(mutex);
    ++done;
    on_progress(done, submissions.size(), "checked " + submissions[s]->label);
  };
  parallel_for(submissions.size(), 1, check_one, jobs);

  SpeedJudge judge(lab_, machine_, book_.seed());
  const bool has_speed_goals =
      std::ranges::any_of(tasks, [](const Task* task) { return task->speed.has_value(); });
  for (std::size_t s = 0; s < submissions.size(); ++s) {
    const Submission& submission = *submissions[s];
    if (!checked[s].unconfirmed.empty()) {
      checked[s].changed |=
          check(submission, confine, Pass::confirming, checked[s].unconfirmed).changed;
      on_progress(s + 1, submissions.size(), "checked again " + submission.label);
    }
    if (!has_speed_goals || !time(submission, confine, judge)) continue;
    checked[s].changed = true;
    on_progress(s + 1, submissions.size(), "timed " + submission.label);
  }
  return static_cast<std::size_t>(std::ranges::count_if(checked, &Checked::changed));
}

std::string Grader::explain(const Submission& submission, const Confine& confine) const {
  const Work work = work_of(submission);
  if (!work.handed.machine_failure.empty()) throw Error("{}", work.handed.machine_failure);
  Strings texts;
  for (const auto& task : assignment_.tasks) {
    const std::string& problem = work.files.at(task.name).problem;
    std::string& text = texts.emplace_back(problem.empty() ? "" : printable(problem) + '\n');
    const std::optional<BuildFiles> files = build_files(work, task);
    if (!files) continue;
    const Stage stage(*files, confine);
    const CheckOptions options = options_for(task, stage);
    const TaskReport report = check_file({lab_, task, stage.file(), machine_, options});
    text += report_text(report);
    if (const Strings hidden = verdict_of(task, report).hidden_failures; !hidden.empty())
      text += fmt::format("  Hidden cases that fail: {}.\n", join(hidden, "; "));
  }
  return join(texts, "\n");
}

}  // namespace gpulab
