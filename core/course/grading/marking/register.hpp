// Everyone who gets a grade, with all that the course has to say about them.
#pragma once

#include "course/grading/marking/course_sheet.hpp"

namespace gpulab {

struct Register {
  struct Line {
    Student student;
    const Submission* work = nullptr;  // their own, or their partner's
    bool has_unused_work = false;      // they handed in too, and share a partner's
    Marks marks = {};
    Lateness lateness = {};
    std::string alias = {};  // empty to stay off the leaderboard
    Strings doubts = {};     // for the instructor
  };

  Rules rules;
  std::vector<Line> lines = {};     // by name; then a team's members whose late days set them apart
  std::vector<RowMatch> rows = {};  // for each line; all empty if there is no sheet
};

struct RegisterOptions {
  Strings parts;           // the lab's
  Strings other_headings;  // that a marked part may not have either
  const CourseSheet* sheet = nullptr;
  std::string encoding = {};
  Warn warn = ignore_warning;
};

// From rules.yaml and marks.csv in the folder. The late days that are spent go into the roster.
Register read_register(const fs::path& folder, const Submissions& submissions, Roster& roster,
                       const RegisterOptions& options);

// `file_notes` are on the files of the line's work.
Grade grade_of(const Register::Line& line, const Rules& rules, const std::vector<Task>& tasks,
               StudentRecord record, Strings file_notes, const Warn& warn);

}  // namespace gpulab
