// How late a student's work is, and what that costs.
#pragma once

#include "course/grading/marking/marks.hpp"

namespace gpulab {

// What is known of when the work came.
struct Arrival {
  std::optional<Moment> time = {}, extended_until = {};  // from Moodle's sheet
  bool is_flagged = false;                               // Canvas calls it late
  bool needs_time = false;  // Moodle's download does not say either way
};

struct Lateness {
  double days = 0;           // that were begun, after the student's own deadline
  double free_days = 0;      // of those
  std::string unknown = {};  // what the instructor must say before there is a score
  bool is_counted = true;    // false if only that it is late is known
  std::string times = {};    // "Handed in ..., due ... ."
  std::string doubt = {};    // for the instructor, of a time that may be mistyped
};

// Throws, naming the row, if the marks cannot be held against the rules.
Lateness lateness_of(const Rules& rules, Marks marks, const Arrival& arrival,
                     std::optional<double> days_left);

// Never more than was earned.
double late_penalty(const LateRule& rule, const Lateness& lateness, double earned, double most);

}  // namespace gpulab
