// What a row of the course system's sheet says of its student.
#pragma once

#include "course/grading/marking/moment.hpp"
#include "course/grading/marking/sheet.hpp"

namespace gpulab {

struct SheetEntry {
  std::string identifier = {};  // Canvas's id, or "Participant 31"
  std::string name = {}, address = {};

  // Only Moodle's worksheet has the rest.
  std::optional<Moment> handed_in = {}, extended_until = {};
  bool is_draft = false, is_locked = false;

  // False if no word of `other` is in the row's name, however either is ordered or run together.
  bool could_be_called(const std::string& other) const;
};

SheetEntry entry_at(const Sheet& sheet, std::size_t row, std::size_t score_column);

}  // namespace gpulab
