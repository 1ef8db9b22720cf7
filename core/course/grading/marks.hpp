// marks.csv: the instructor's own marks and overrides. gpulab only ever adds rows to it.
#pragma once

#include <map>

#include "course/grading/sheet.hpp"
#include "plugin/catalog.hpp"

namespace gpulab {

struct Marks {
  std::map<std::string, double> parts;  // in place of a part's points
  double extra = 0;                     // added to the score
  std::optional<double> score;          // in place of the whole score
  std::string comment;
};

// Makes the file if there is none, and gives each student a row. `parts` are the names that a
// column may have.
std::map<std::string, Marks> read_marks(const fs::path& file, const Strings& students,
                                        const Strings& parts, const Warn& warn);

}  // namespace gpulab
