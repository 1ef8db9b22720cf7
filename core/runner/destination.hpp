// Which file a run's results go to, and what the run starts from.
#pragma once

#include "runner/journal.hpp"

namespace gpulab {

struct Destination {
  std::string output;  // a file, a folder, or empty for results/
  bool resume = false;

  bool is_folder() const;
};

// The file that is named, if it has results; in a folder, the newest unfinished run like `fresh`.
std::optional<fs::path> file_to_resume(const Plan& plan, const Results& fresh,
                                       const Destination& destination, const Warn& warn);

// In a folder it is a new file, or with `resume` the newest unfinished run of this plan.
fs::path results_file_for(const Plan& plan, const Destination& destination, const Warn& warn);

// False too for the empty file that only reserves a name.
bool holds_results(const fs::path& file);

// With `resume` it goes on from what the file holds, if anything, but for disturbed times. Throws
// if that was measured on other hardware.
Journal open_journal(const fs::path& file, const Plan& plan, const Machine& machine, bool resume);

}  // namespace gpulab
