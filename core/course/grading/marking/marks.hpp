// marks.csv: the instructor's own marks and overrides. gpulab adds rows, columns and ids to it, and
// changes nothing else.
#pragma once

#include <map>

#include "course/grading/marking/roster.hpp"
#include "course/grading/marking/rules.hpp"
#include "course/grading/marking/sheet.hpp"
#include "plugin/catalog.hpp"

namespace gpulab {

struct Marks {
  std::map<std::string, double> parts =
      {};                            // a marked part's points, or those in place of gpulab's
  double extra = 0, own_extra = 0;   // added to the score; partners do not share the second
  std::optional<double> score = {};  // in place of the whole score
  std::string comment = {}, alias = {};
  std::string partner = {};  // whose work the student shares: as typed, and then that one's key

  std::optional<Moment> handed_in = {}, own_deadline = {};
  std::optional<double> days_late = {}, extension_days = {};
  std::optional<double> late_days = {};  // the free ones that the student may spend here

  bool is_blank = true;
  std::string place = {};  // "marks.csv:3"
};

// The headings that mean something in every marks.csv.
Strings marks_headings();

struct MarksOptions {
  Strings parts;  // the lab's
  const Rules& rules;
  std::string encoding;
  Warn warn;
};

// By the student's key, for each submission and each partner; the partners join the roster. Makes
// the file if there is none.
std::map<std::string, Marks> read_marks(const fs::path& file,
                                        const std::vector<Submission>& submissions, Roster& roster,
                                        const MarksOptions& options);

}  // namespace gpulab
