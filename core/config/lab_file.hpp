// lab.yaml: what students are asked to do in a lab.
#pragma once

#include <map>
#include <vector>

#include "base/json.hpp"
#include "config/condition.hpp"

namespace gpulab {

struct TestCase {
  Json params;  // the whole problem
  Json shown;   // the part of it that lab.yaml names
  std::string group;
  bool hidden = false;  // only for grading, and never shown to a student
};

// Points for speed: all of them from `full` times the speed of a variant, none up to `zero` times,
// and a line between.
struct SpeedGoal {
  double points = 0;
  std::string against, metric = "total";
  std::vector<Json> sizes = {};  // each is worth an equal share of the points
  double full = 0.8, zero = 0;
};

// The technique that a task asks for, beyond being right.
struct Requirement {
  std::string name, help;
  std::vector<Condition> conditions;
  // It is met if all conditions hold at one of these. They are tried in order.
  std::vector<TestCase> sizes = {};
  double points = 0;
};

// What a student is to write. Its back end, buffers and files are those of the variant that solves
// it.
struct Task : VariantSpec {
  std::string solution;
  Strings forbid;  // libraries
  Strings hints;   // from a nudge to nearly the answer
  std::map<std::string, std::string> finding_hints;
  std::vector<TestCase> cases;
  std::vector<TestCase> classic;  // the sizes at which the lab is timed, for dry calls
  double timeout = 10;
  std::map<std::string, double> points;  // by group of cases; under "" if they are for all together
  std::optional<SpeedGoal> speed;
  std::vector<Requirement> requirements;
  std::map<std::string, std::string>
      mistakes;  // a file in mistakes/, and the kind of finding that it must get

  bool is_in_c = false;  // as it is handed out

  std::string file_name() const { return file_name_for(is_in_c ? "any.c" : ""); }
  // A task that is not CUDA may be solved in C or in C++.
  std::string file_name_for(const fs::path& given) const {
    if (backend == Backend::cuda) return name + ".cu";
    return name + (given.extension() == ".c" ? ".c" : ".cpp");
  }
  // The one in the other language only if the usual one is not there.
  fs::path file_in(const fs::path& folder) const {
    const fs::path usual = folder / file_name(),
                   other = folder / file_name_for(is_in_c ? "" : "any.c");
    return !fs::exists(usual) && fs::exists(other) ? other : usual;
  }
  // With those that are built with it.
  Strings file_names() const {
    Strings names = {file_name()};
    append(names, other_sources());
    return names;
  }
};

struct LabFile {
  std::vector<Task> tasks;
  std::map<std::string, std::string> release =
      {};  // how a variant goes to students: source, binary or none
};

TestCase largest_shown_case(const Task& task, const LabPointer& lab);

// The task that the file is named after, else the only one in its language, else null.
const Task* task_by_file_name(const std::vector<Task>& tasks, const fs::path& file);

// A lab without a lab.yaml has no tasks.
LabFile read_lab_file(const LabPointer& lab);
// The same for commands that need tasks: it throws if there are none.
LabFile require_lab_file(const LabPointer& lab);

}  // namespace gpulab
