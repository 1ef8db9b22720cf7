// Brings students' records up to date, and leaves alone what has not changed.
#pragma once

#include <atomic>

#include "check/check.hpp"
#include "course/grading/judging/basis.hpp"
#include "course/grading/judging/speed.hpp"

namespace gpulab {

class Grader {
 public:
  Grader(LabPointer lab, Assignment assignment, const Gradebook& book, Machine machine,
         bool sandboxed);

  const Assignment& assignment() const { return assignment_; }

  // A submission as it is now.
  struct Work {
    HandedIn handed;
    std::map<std::string, TaskFile> files = {};  // by task
    StudentRecord record = {};                   // without what is out of date
    std::string hash = {};
  };
  Work work_of(const Submission& submission) const;
  // Empty if the task has no file.
  std::optional<BuildFiles> build_files(const Work& work, const Task& task) const;

  using OnProgress =
      std::function<void(std::size_t done, std::size_t total, const std::string& label)>;
  // Checks `jobs` at once; then confirms, and times, one at a time. Returns how many had anything
  // to do.
  std::size_t grade(const std::vector<const Submission*>& submissions, const Confine& confine,
                    int jobs, const OnProgress& on_progress) const;
  // All that a check finds, in the hidden cases too. It stores nothing.
  std::string explain(const Submission& submission, const Confine& confine) const;

  // Whether every task has been tried, on whatever machine.
  bool is_whole(const StudentRecord& record) const;
  // Whether another try, or a machine with a GPU, might say more.
  bool could_improve(const StudentRecord& record) const;

 private:
  enum class Pass : std::uint8_t { first, confirming };
  struct Checked {
    bool changed = false;
    std::vector<const Task*> unconfirmed = {};
  };

  std::string share_of_basis(const Work& work, const Task& task) const;
  bool is_due_for_check(const Task& task, const StudentRecord& record) const;
  CheckOptions options_for(const Task& task, const Stage& stage) const;
  TaskRecord judge(const Task& task, const Work& work, const Confine& confine, Pass pass,
                   Checked& checked) const;
  Checked check(const Submission& submission, const Confine& confine, Pass pass,
                const std::vector<const Task*>& tasks) const;
  bool time(const Submission& submission, const Confine& confine, SpeedJudge& judge) const;

  LabPointer lab_;
  Assignment assignment_;
  const Gradebook& book_;
  Machine machine_;
  Bases bases_;
  mutable PrecompiledHeaders precompiled_;
  mutable std::atomic<int> cuda_checks_ = 0;
};

}  // namespace gpulab
