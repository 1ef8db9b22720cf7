// lab.yaml: what students are asked to do in a lab.
#pragma once

#include <map>
#include <vector>

#include "base/json.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

struct TestCase {
  Json params;  // the whole problem
  Json shown;   // the part of it that lab.yaml names
  std::string group;
};

// A function for a student to write. Its back end and buffers are those of the variant that solves it.
struct Task : VariantSpec {
  std::string solution;
  Strings forbid;  // libraries
  Strings hints;   // from a nudge to nearly the answer
  std::map<std::string, std::string> finding_hints;
  std::vector<TestCase> cases;
  double timeout = 10;

  std::string file_name() const { return name + (backend == Backend::cuda ? ".cu" : ".cpp"); }
};

struct LabFile {
  std::vector<Task> tasks;
};

// A lab without a lab.yaml has no tasks.
LabFile read_lab_file(const LabPointer& lab);

}  // namespace gpulab
