// The instructor's own export from Canvas or Moodle, with one column to fill in.
#pragma once

#include "course/grading/marking/grade.hpp"
#include "course/grading/marking/sheet_entry.hpp"
#include "course/grading/marking/sheet_rows.hpp"

namespace gpulab {

struct SheetOptions {
  std::string column = {};            // a heading, or empty to find it
  std::optional<double> out_of = {};  // what the scores are scaled to
  std::string encoding = {};
};

class CourseSheet {
 public:
  // Throws, with the headings, if the column cannot be told.
  CourseSheet(const fs::path& file, const SheetOptions& options, const std::string& lab);

  fs::path file() const { return sheet_.name(); }

  // Throws if the sheet is not from the system that the download is from.
  std::vector<RowMatch> match(const std::vector<Claimant>& claimants, Naming naming,
                              const Warn& warn) const;
  SheetEntry entry(std::size_t row) const { return entry_at(sheet_, row, column_); }

  // With the scores, and `warn` told where they went. A pending score leaves its cell as it was.
  // Throws rather than change a mark in a column that was only guessed.
  std::string filled(const std::vector<Grade>& grades, const std::vector<RowMatch>& matches,
                     const Warn& warn) const;

 private:
  std::optional<double> full_marks() const;
  std::string heading() const;
  void name_rows_left(const std::vector<RowMatch>& matches, const Warn& warn) const;

  Sheet sheet_;
  std::optional<double> out_of_;
  bool is_canvas_;
  std::size_t column_;
  bool is_guessed_;
};

}  // namespace gpulab
