// The cases of lab.yaml: settings of the parameters at which a task is tried.
#pragma once

#include "config/lab_file.hpp"

namespace gpulab {

// Those of a list of points, each of which may sweep.
void add_cases(const Yaml& points, const std::string& group, const LabPointer& lab,
               const Task& task, std::vector<TestCase>& cases);
// A list of points, or named groups of them.
std::vector<TestCase> read_cases(const Yaml& node, const LabPointer& lab, const Task& task);
// None if the lab cannot run without being told more.
std::vector<TestCase> default_cases(const LabPointer& lab);
// Those that a task takes from the file's top may be for other functions.
void keep_own_cases(const Yaml& name, const Lab& lab, Task& task);

}  // namespace gpulab
