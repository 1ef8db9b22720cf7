// Which rows of the course system's sheet are whose.
#pragma once

#include "course/grading/intake/submissions.hpp"
#include "course/grading/marking/sheet.hpp"

namespace gpulab {

// In any letter case.
std::optional<std::size_t> column_headed(const Sheet& sheet, const std::string& heading);
// None for Moodle's sheet.
std::optional<std::size_t> canvas_id_column(const Sheet& sheet);

struct Claimant {
  Student student;
  bool has_handed_in = true;  // else it is a partner, and so no team
};

struct RowMatch {
  std::vector<std::size_t> rows = {};  // a team has several
  std::string why_none = {};
  bool is_team = false;
};

// For each claimant. No row is given to two, but a member's own goes before the team's. Columns
// from `score_column` on say nothing of who is who.
std::vector<RowMatch> match_rows(const Sheet& sheet, std::size_t score_column,
                                 const std::vector<Claimant>& claimants, Naming naming);

}  // namespace gpulab
