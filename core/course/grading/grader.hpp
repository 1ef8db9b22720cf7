// Brings students' records up to date, and leaves alone what has not changed.
#pragma once

#include "course/grading/speed.hpp"
#include "course/grading/submissions.hpp"

namespace gpulab {

class Grader {
 public:
  Grader(LabPointer lab, std::vector<Task> tasks, const Gradebook& book, Machine machine);

  using OnProgress =
      std::function<void(std::size_t done, std::size_t total, const std::string& label)>;
  // Checks `jobs` at once, then times one at a time. Returns how many had anything to do.
  std::size_t grade(const std::vector<const Submission*>& submissions, const Confine& confine,
                    int jobs, const OnProgress& on_progress) const;

  // The record without what is out of date.
  StudentRecord current_record(const Submission& submission) const;
  // Whether every task has been tried, on whatever machine.
  bool is_whole(const StudentRecord& record) const;
  // Whether a machine with a GPU might say more.
  bool could_improve(const StudentRecord& record) const;

 private:
  struct HandedIn;
  StudentRecord current_record(const Submission& submission, const HandedIn& handed) const;
  bool check(const Submission& submission, const Confine& confine) const;
  TaskRecord check_task(const Task& task, const HandedIn& handed, const Confine& confine) const;
  bool time(const Submission& submission, SpeedJudge& judge) const;

  LabPointer lab_;
  std::vector<Task> tasks_;
  const Gradebook& book_;
  Machine machine_;
  // By task: a hash of the lab's share of what a verdict, or a speed, depends on.
  std::map<std::string, std::string> lab_hashes_, speed_hashes_;
};

}  // namespace gpulab
