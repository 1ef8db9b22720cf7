// Each verdict is stored with its basis: a hash of the student's sources, the lab, the cases and
// the seed. A verdict whose basis is not today's is dropped, and its task is checked again. So is a
// task that is pending, or that a GPU can now say more about. Checks run side by side; the timing
// comes after them, one submission at a time.
#include "course/grading/grader.hpp"

#include <mutex>
#include <set>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "check/check.hpp"
#include "course/grading/task_file.hpp"
#include "course/grading/verdict.hpp"

namespace gpulab {
namespace {

std::string hash_with_data(const LabPointer& lab, Json settings, const std::vector<Json>& cases) {
  std::set<fs::path> files = {lab->file};
  for (const auto& params : cases) {
    for (const auto& file : Problem(lab, params, lab->folder()).data_files()) files.insert(file);
  }
  for (const auto& file : files) settings.push_back(sha256(read_file(file)));
  return sha256(dump({settings, cases}));
}

// A folder with the task's file under its proper name, and what lay beside and below it.
class Stage {
 public:
  Stage(const Contents& sources, const std::string& path, const Task& task)
      : file_(folder_ / "files" / task.file_name()) {
    // For --as-user.
    fs::permissions(folder_.path(), fs::perms::others_exec, fs::perm_options::add);
    write_new_file(file_, sources.at(path));
    const std::string beside = path.substr(0, path.rfind('/') + 1);
    for (const auto& [name, text] : sources) {
      if (name.starts_with(beside))
        write_new_file(folder_ / "files" / name.substr(beside.size()), text);
    }
  }

  const fs::path& file() const { return file_; }
  fs::path cache() const { return folder_ / "cache"; }

 private:
  TempFolder folder_;
  fs::path file_;
};

TaskRecord failed_unchecked(const Task& task, const std::string& problem, const std::string& kind) {
  TaskRecord record{.status = GradeStatus::failed, .kind = kind, .problem = problem};
  for (const auto& test : task.cases) record.groups[test.group] = false;
  return record;
}

bool is_due_for_timing(const Task& task, const TaskRecord& record) {
  return task.speed && record.status == GradeStatus::passed && record.speed.basis.empty();
}

}  // namespace

struct Grader::HandedIn {
  explicit HandedIn(const Submission& submission) {
    try {
      sources = sources_of(submission);
    } catch (const std::runtime_error& error) {
      refusal = error.what();
    }
    for (const auto& [name, text] : sources)
      hash = sha256(fmt::format("{}{}\n{}", hash, name, text));
  }

  std::string basis(const std::string& of_lab) const {
    return sha256(of_lab + hash + refusal).substr(0, 24);
  }

  Contents sources;
  std::string refusal, hash;
};

Grader::Grader(LabPointer lab, std::vector<Task> tasks, const Gradebook& book, Machine machine)
    : lab_(std::move(lab)), tasks_(std::move(tasks)), book_(book), machine_(std::move(machine)) {
  for (const auto& task : tasks_) {
    Json settings = {GPULAB_VERSION, book_.seed(), task.solution,      task.forbid,
                     task.libraries, task.timeout, task.finding_hints, names_of(tasks_)};
    std::vector<Json> cases;
    for (const auto& test : task.cases) {
      settings.push_back({test.group, test.hidden});
      cases.push_back(test.params);
    }
    lab_hashes_[task.name] = hash_with_data(lab_, settings, cases);
    if (!task.speed) continue;
    const fs::path against =
        variant_source(*lab_, *find_named(lab_->variants, task.speed->against));
    speed_hashes_[task.name] = hash_with_data(
        lab_,
        {task.speed->against, task.speed->metric, fs::exists(against) ? read_file(against) : ""},
        {task.speed->params});
  }
}

StudentRecord Grader::current_record(const Submission& submission, const HandedIn& handed) const {
  StudentRecord record = book_.read(submission.student);
  for (const auto& task : tasks_) {
    const auto found = record.find(task.name);
    if (found == record.end()) continue;
    if (!task.speed || found->second.speed.basis != handed.basis(speed_hashes_.at(task.name)))
      found->second.speed = {};
    if (found->second.basis != handed.basis(lab_hashes_.at(task.name))) record.erase(found);
  }
  return record;
}

StudentRecord Grader::current_record(const Submission& submission) const {
  return current_record(submission, HandedIn(submission));
}

bool Grader::is_whole(const StudentRecord& record) const {
  return std::ranges::all_of(tasks_, [&](const Task& task) {
    return record.contains(task.name) && !is_due_for_timing(task, record.at(task.name));
  });
}

bool Grader::could_improve(const StudentRecord& record) const {
  return !is_whole(record) || std::ranges::any_of(tasks_, [&](const Task& task) {
    const TaskRecord& earlier = record.at(task.name);
    return earlier.status == GradeStatus::pending || earlier.speed.status == GradeStatus::pending ||
           (needs_gpu(task.backend) && !earlier.ran_on.empty() && !earlier.with_gpu);
  });
}

TaskRecord Grader::check_task(const Task& task, const HandedIn& handed,
                              const Confine& confine) const {
  if (!handed.refusal.empty()) return failed_unchecked(task, handed.refusal, "unreadable");
  const TaskFile found = find_task_file(handed.sources, task, tasks_);
  if (found.is_ambiguous) return {.status = GradeStatus::pending, .problem = found.problem};
  if (found.path.empty()) return failed_unchecked(task, found.problem, name_of(Kind::missing_file));
  try {
    const Stage stage(handed.sources, found.path, task);
    const CheckOptions options{
        .grading = true, .seed = book_.seed(), .cache = stage.cache(), .confine = confine};
    TaskRecord record = verdict_of(task, check_file({lab_, task, stage.file(), machine_, options}));
    record.problem = found.problem + (found.problem.empty() || record.problem.empty() ? "" : "; ") +
                     record.problem;
    return record;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    // The fault may be this machine's, so the student loses nothing by it.
    return {.status = GradeStatus::pending,
            .problem = fmt::format("{} is not judged: the check broke off", task.file_name()),
            .reason = error.what()};
  }
}

bool Grader::check(const Submission& submission, const Confine& confine) const {
  const HandedIn handed(submission);
  StudentRecord record = current_record(submission, handed);
  const bool has_gpu = !machine_.gpus.empty();
  bool changed = false;
  for (const auto& task : tasks_) {
    const auto earlier = record.find(task.name);
    if (earlier != record.end()) {
      // What a GPU said is never replaced by what a machine without one says.
      const bool gains_gpu = has_gpu && !earlier->second.with_gpu && needs_gpu(task.backend) &&
                             !earlier->second.ran_on.empty();
      const bool may_be_judged =
          earlier->second.status == GradeStatus::pending && (has_gpu || !earlier->second.with_gpu);
      if (!gains_gpu && !may_be_judged) continue;
    }
    TaskRecord fresh = check_task(task, handed, confine);
    fresh.basis = handed.basis(lab_hashes_.at(task.name));
    fresh.hardware = machine_.hardware();
    fresh.with_gpu = has_gpu && (fresh.ran_on == "gpu" || fresh.status == GradeStatus::failed);
    changed |= earlier == record.end() || earlier->second.feedback != fresh.feedback;
    record[task.name] = std::move(fresh);
  }
  // The same signal may have ended a compiler, which is not the student's fault.
  throw_if_interrupted();
  if (changed || has_gpu) book_.write(submission.student, record);
  return changed;
}

bool Grader::time(const Submission& submission, SpeedJudge& judge) const {
  const HandedIn handed(submission);
  StudentRecord record = current_record(submission, handed);
  bool changed = false;
  for (const auto& task : tasks_) {
    if (!record.contains(task.name)) continue;
    SpeedRecord& speed = record[task.name].speed;
    if (!is_due_for_timing(task, record[task.name]) && speed.status != GradeStatus::pending)
      continue;
    const Stage stage(handed.sources, find_task_file(handed.sources, task, tasks_).path, task);
    const bool was_pending = speed.status == GradeStatus::pending;
    speed = judge.time(task, stage.file(), stage.cache());
    speed.basis = handed.basis(speed_hashes_.at(task.name));
    speed.hardware = machine_.hardware();
    throw_if_interrupted();
    book_.write(submission.student, record);
    changed |= !was_pending || speed.status != GradeStatus::pending;
  }
  return changed;
}

std::size_t Grader::grade(const std::vector<const Submission*>& submissions, const Confine& confine,
                          int jobs, const OnProgress& on_progress) const {
  std::vector<char> changed(submissions.size());
  std::mutex mutex;
  std::size_t done = 0;
  const auto check_one = [&](std::size_t s, std::size_t) {
    changed[s] = check(*submissions[s], confine) ? 1 : 0;
    const std::lock_guard lock(mutex);
    ++done;
    on_progress(done, submissions.size(), "checked " + submissions[s]->student);
  };
  parallel_for(submissions.size(), 1, check_one, jobs);
  SpeedJudge judge(lab_, machine_, book_.seed(), confine);
  const bool has_speed_goals = !speed_hashes_.empty();
  for (std::size_t s = 0; has_speed_goals && s < submissions.size(); ++s) {
    const bool timed = time(*submissions[s], judge);
    if (!timed) continue;
    changed[s] = 1;
    on_progress(s + 1, submissions.size(), "timed " + submissions[s]->student);
  }
  return static_cast<std::size_t>(std::ranges::count(changed, 1));
}

}  // namespace gpulab
