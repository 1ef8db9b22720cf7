// The instructor's own export from Canvas or Moodle, with one column to fill in.
#pragma once

#include "course/grading/grade.hpp"

namespace gpulab {

class CourseSheet {
 public:
  // `column` is a heading, or empty to find it. Throws, with the headings, if it cannot be told.
  CourseSheet(const fs::path& file, const std::string& column, const std::string& lab);

  fs::path file() const { return sheet_.name(); }

  // With the scores, scaled to `out_of` if that is given. A pending score leaves its cell as it
  // was.
  std::string filled(const std::vector<Grade>& grades, std::optional<double> out_of,
                     const Warn& warn) const;

 private:
  std::optional<double> full_marks() const;

  Sheet sheet_;
  std::optional<std::size_t> canvas_ids_;  // the column; Moodle's sheet has none
  std::size_t column_;
};

}  // namespace gpulab
