// Results go to standard output; progress and messages to standard error.
#pragma once

#include <optional>
#include <string>

#include "base/clock.hpp"

namespace gpulab {

void print_result(const std::string& text);
// In the user's language, if it is in English.
void print_message(const std::string& message);

// One line that is redrawn in a terminal. In a log it is printed every few seconds.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();
  // `before` is how many came before the one that the label names.
  void show(std::size_t before, std::size_t total, const std::string& label,
            std::optional<double> seconds_left);

 private:
  std::optional<Stopwatch> since_shown_;
};

}  // namespace gpulab
