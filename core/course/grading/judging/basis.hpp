// A verdict is stored with its basis: a hash of all that it depends on. One whose basis is not
// today's is dropped.
#pragma once

#include "course/grading/intake/handed_in.hpp"
#include "course/grading/intake/task_file.hpp"

namespace gpulab {

// The grader's own share.
struct Conditions {
  std::uint64_t seed = 0;
  double memory_bytes = 0;
  bool sandboxed = true;
};

class Bases {
 public:
  Bases(const LabPointer& lab, const Assignment& assignment, const Conditions& conditions);

  // `work` is from hash_of.
  std::string of_check(const Task& task, const std::string& work) const;
  std::string of_speed(const Task& task, const std::string& work) const;

 private:
  std::map<std::string, std::string> checks_, speeds_;  // by task, without the student's share
};

std::string hash_of(const HandedIn& handed);

}  // namespace gpulab
