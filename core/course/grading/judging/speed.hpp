// Times a submission against the variant that its task names.
#pragma once

#include "course/grading/judging/record.hpp"
#include "course/grading/judging/stage.hpp"
#include "runner/bench.hpp"

namespace gpulab {

class SpeedJudge {
 public:
  SpeedJudge(LabPointer lab, Machine machine, std::uint64_t seed);

  // Pending if anything else runs meanwhile.
  SpeedRecord time(const Task& task, const Stage& stage);

 private:
  Plan plan_for(const Task& task, const Json& size, const fs::path& file) const;

  LabPointer lab_;
  Machine machine_;
  std::uint64_t seed_;
  bool has_peaks_ = false;
};

}  // namespace gpulab
