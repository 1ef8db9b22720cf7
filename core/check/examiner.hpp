// Runs a task's cases on one processor, smallest first, and picks what to tell the student.
#pragma once

#include "check/check.hpp"
#include "toolchain/module.hpp"
#include "worker/worker.hpp"

namespace gpulab {

// The most that a case may have for the emulator to take it.
inline constexpr double most_emulated_elements = 1.1e6, most_emulated_operations = 5e6;

struct SizedCase {
  const TestCase* test;
  double size;  // elements and operations together
};

// The cases that a processor takes, smallest first.
std::vector<SizedCase> cases_for(const Subject& subject, Processor processor);

TaskReport examine(const Subject& subject, const Module& module, Processor processor);

// A report whose first finding says why the task cannot be judged here.
TaskReport skipped_report(const Subject& subject, const char* kind, const Obstacle& obstacle);
Obstacle not_emulated(const std::string& feature);

}  // namespace gpulab
