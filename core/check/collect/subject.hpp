// What is to be checked.
#pragma once

#include "config/lab_file.hpp"
#include "machine/machine.hpp"
#include "toolchain/precompiled_headers.hpp"
#include "worker/worker.hpp"

namespace gpulab {

struct CheckOptions {
  // With none, a task runs on the emulator, and on its real processor too if there is one.
  std::optional<Processor> on = {};
  bool sanitize = false;
  bool grading = false;  // with the hidden cases, and on after a failure to the other groups
  std::uint64_t seed = 1;
  int most_gpus = 3;  // emulated ones, for a task that uses several
  Json defines = Json::object();
  fs::path pictures = {};  // a folder; empty for none
  fs::path cache = {};
  Confine confine = {};
  PrecompiledHeaders* precompiled = nullptr;  // if there are many files to check
};

struct Subject {
  LabPointer lab;
  const Task& task;
  fs::path file;
  const Machine& machine;
  const CheckOptions& options;
};

// How many threads or GPUs a case is run with. 0 where that does not vary.
struct Team {
  int threads = 0, gpus = 0;

  bool operator==(const Team&) const = default;
};

// Elements and operations together.
double size_of(const Problem& problem);
// From here on a case is run with only one team, and on the emulator called only once.
inline constexpr double large_case = 2e5;

struct SizedCase {
  TestCase test;
  double size = 0;
  std::uint64_t seed = 1;
};

// Smallest first.
std::vector<SizedCase> sized_cases(const Subject& subject, const std::vector<TestCase>& cases);
std::vector<Team> teams_for(const Subject& subject, Processor processor);
Recipe recipe_for(const Subject& subject, Purpose purpose, const Machine& machine);

}  // namespace gpulab
