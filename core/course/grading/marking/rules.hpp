// rules.yaml: what a course adds to a lab's points. It lies among the grades, so that no run can
// forget it.
#pragma once

#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "course/grading/marking/moment.hpp"

namespace gpulab {

// A part that a person marks.
struct MarkedPart {
  std::string name;
  double most = 0;
};

// Points, or a share of the score or the maximum.
struct Deduction {
  double amount = 0;
  bool is_share = false;
};

struct LateRule {
  Deduction per_day = {}, once = {};
  bool of_score = false;  // else a share is of the maximum
  std::chrono::minutes grace{0};
  std::optional<double> zero_after = {};  // days
};

struct Rules {
  std::vector<MarkedPart> marked = {};
  std::optional<Moment> deadline = {};  // with its time of day
  std::optional<LateRule> late = {};
  double late_days = 0;                // free ones, for each student in the whole term
  std::vector<fs::path> earlier = {};  // the grades of the labs on which some may have been spent
};

// Writes a file with only examples, if there is none. `taken` are the names that no marked part may
// have.
Rules read_rules(const fs::path& file, const Strings& taken);

}  // namespace gpulab
