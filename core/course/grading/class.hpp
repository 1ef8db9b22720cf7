// A class that is being graded, on one machine or in parts on several.
#pragma once

#include "course/grading/judging/grader.hpp"
#include "course/grading/marking/roster.hpp"

namespace gpulab {

struct Class {
  LabPointer lab;
  std::vector<Task> tasks;
  const Submissions& submissions;
  const Gradebook& book;
  const Grader& grader;
};

// In the lab's order, and all of them if none is named. Throws for a name that is no task's.
std::vector<Task> chosen_tasks(const LabPointer& lab, const Strings& names);

// What students' code must not read: the lab's answers, and the paths that the instructor names.
std::vector<fs::path> grading_secrets(const Lab& lab, const std::vector<fs::path>& named);

// The submission of the student with this id or name. Throws unless there is exactly one.
const Submission& submission_called(const std::string& who, const Submissions& submissions,
                                    const Roster& roster);

// How many submissions this machine can check at once, if each may take this much memory.
int jobs_that_fit(double memory_bytes);

// The submissions whose index is taken.
std::vector<const Submission*> share_of(const Class& graded,
                                        const std::function<bool(std::size_t)>& takes);

// Submissions are dealt in turn to `count` parts, which are numbered from 1. These are the parts
// that a node might still add to.
std::vector<std::size_t> parts_worth_running(const Class& graded, std::size_t count);
// The students with a task that was never tried, by the number of their part.
std::map<std::size_t, Strings> ungraded_by_part(const Class& graded, std::size_t count);

}  // namespace gpulab
