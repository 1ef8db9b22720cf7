#pragma once

#include <optional>
#include <vector>

#include "base/json.hpp"
#include "config/yaml.hpp"
#include "plugin/catalog.hpp"

namespace gpulab {

// Something to time: a built-in variant, or a student's file.
struct Entry : VariantSpec {
  std::optional<fs::path> file;
  std::string task;
  Strings defines;  // the params of its jobs that are macros

  bool uses_threads() const { return backend == Backend::openmp; }
};

// One measurement to make.
struct Job {
  std::size_t entry = 0;
  Json params;                // the problem's, then the entry's knobs and defines
  int threads = 0, gpus = 0;  // 0: all that there are
};

struct Timing {
  double precision = 0.02;
  double max_seconds = 2;
  std::size_t min_samples = 1;  // whatever they take
};

// A config that has been checked against its lab, and expanded.
struct Plan {
  LabPointer lab;
  fs::path base;  // what its paths are relative to
  std::string title, baseline;
  std::string host;  // where it is meant to run; no part of `config`
  std::vector<Entry> entries;
  std::vector<Job> jobs;  // the baseline's first, and those that can share a worker together
  Timing timing;
  double timeout = 60;
  std::uint64_t seed = 1;
  Strings save;
  Json config;  // as it was understood, for the results file

  // Equal for the jobs that solve the same problem, whatever their knobs and defines.
  std::string problem_key(const Job& job) const;
  // The macros that a job's file is compiled with.
  Json defines_of(const Job& job) const;
};

// The lab that a config names. `base` is what its paths are relative to.
LabPointer read_lab(const Yaml& config, const fs::path& base, const Warn& warn);

// `settings` are the KEY=VALUE of --set. Throws, with file:line:column and the valid choices.
Plan make_plan(Yaml config, const fs::path& base, const Strings& settings, const Warn& warn);
// Whatever lab the config names.
Plan make_plan_for(LabPointer lab, const Yaml& config, const fs::path& base);
Plan read_plan(const fs::path& file, const Strings& settings, const Warn& warn);

}  // namespace gpulab
