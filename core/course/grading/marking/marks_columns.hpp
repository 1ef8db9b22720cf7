// What the columns of marks.csv mean, and what one row says.
#pragma once

#include "course/grading/marking/marks.hpp"

namespace gpulab {

class MarksColumns {
 public:
  // Throws if the header is not that of a marks.csv.
  MarksColumns(const Sheet& sheet, const MarksOptions& options);

  std::optional<std::size_t> find(const std::string& heading) const;
  // Adds it to the sheet, unless it is there.
  std::size_t require(Sheet& sheet, const std::string& heading);
  Marks marks_in(const Sheet& sheet, std::size_t row) const;

 private:
  Strings
      meanings_;  // for each column: one of our headings, a part's name, or "" if it is not ours
};

}  // namespace gpulab
