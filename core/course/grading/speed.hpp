// Times a submission against the variant that its task names.
#pragma once

#include "config/lab_file.hpp"
#include "course/grading/record.hpp"
#include "runner/bench.hpp"

namespace gpulab {

class SpeedJudge {
 public:
  SpeedJudge(LabPointer lab, Machine machine, std::uint64_t seed, Confine confine);

  // Nothing else should run meanwhile. The named variant is timed once, at the first call.
  SpeedRecord time(const Task& task, const fs::path& file, const fs::path& cache);

 private:
  LabPointer lab_;
  Machine machine_;
  std::uint64_t seed_;
  Confine confine_;
  std::map<std::string, Measurement> references_;  // by task
};

}  // namespace gpulab
