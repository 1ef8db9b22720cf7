// Deadlines and times of handing in, as people and course systems write them.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace gpulab {

// What a clock on the wall showed, to the minute: 23:59:30 meets a deadline of 23:59.
struct Moment {
  std::chrono::sys_days day;
  std::optional<std::chrono::minutes> time = {};    // of that day
  std::optional<std::chrono::minutes> offset = {};  // of that clock from UTC

  // "2026-10-05 23:59"
  std::string text() const;
};

// 2026-10-05 23:59, 2026-10-06T03:59:00Z, 5.10.2026 23:59, and "Monday, 5 October 2026, 11:59 PM".
// Throws, with the cause, if it is none of those or could be two days.
Moment parse_moment(const std::string& text);

// How long after the deadline it is. One that names no zone is on the deadline's clock. Throws if
// only the deadline names none.
std::chrono::minutes time_past(const Moment& deadline, const Moment& moment);

}  // namespace gpulab
