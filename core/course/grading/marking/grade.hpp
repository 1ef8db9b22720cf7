// From verdicts, the instructor's marks and the course's rules to points.
#pragma once

#include "config/lab_file.hpp"
#include "course/grading/judging/record.hpp"
#include "course/grading/marking/lateness.hpp"

namespace gpulab {

struct GradedRequirement {
  std::string name;
  double points = 0;
  std::optional<bool> is_met = {};  // none if it is not judged
};

struct GradePart {
  enum class Sort : std::uint8_t { correctness, speed, marked };
  std::string name;
  Sort sort = Sort::correctness;
  std::string task = {};  // empty for a marked part
  double most = 0, earned = 0, pending = 0;
  GradeStatus status = GradeStatus::pending;
  bool by_hand = false;
  std::string kind = {};  // of the first error
  std::optional<double> ratio = {};
  std::vector<GradedRequirement> requirements = {};  // their points are among the part's

  // A speed whose mark the instructor has replaced may not be an honest one.
  bool is_ranked() const { return ratio && !by_hand; }
};

struct Grade {
  Student student;
  std::optional<Student> partner = {};  // whose work it is, if not the student's own
  bool late = false;
  std::vector<GradePart> parts = {};
  double most = 0, earned = 0, pending = 0, extra = 0, penalty = 0;
  Lateness lateness = {};
  bool is_set_by_hand = false;
  std::string comment = {};
  std::string alias = {};   // empty to stay off the leaderboard
  Strings file_notes = {};  // for the student too
  Strings problems = {};    // for the instructor, with those notes
  StudentRecord record = {};

  // None while anything is pending.
  std::optional<double> score() const {
    return pending > 0 || !lateness.unknown.empty() ? std::nullopt : std::optional(earned);
  }
};

// "cuda" and "cuda_speed", in the order of a grade's parts.
Strings part_names(const std::vector<Task>& tasks);

// Works out the points of a grade that has its student, record, notes and lateness. `warn` hears
// of a mark that is out of range.
void add_points(Grade& grade, const std::vector<Task>& tasks, const Rules& rules,
                const Marks& marks, const Warn& warn);

// The marks of the one who handed in, with whatever the partner's own row adds or replaces.
Marks shared_marks(const Marks& of_work, const Marks& own);

}  // namespace gpulab
