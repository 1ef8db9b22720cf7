// copies/: the students' files out of their archives, for the review page to show and for JPlag or
// compare50 to read. A copy that somebody has written in is never lost.
#pragma once

#include <map>

#include "base/files.hpp"

namespace gpulab {

class Copies {
 public:
  explicit Copies(fs::path grades_folder);

  // Returns its path from the grades' folder. The name is made fit, and distinct in `folder`.
  std::string add(const fs::path& folder, const fs::path& name, const std::string& bytes);
  // Removes those of an earlier run that were not added again.
  void finish();

 private:
  bool is_as_we_left_it(const std::string& path) const;

  fs::path top_;
  std::map<std::string, std::string> earlier_, hashes_;  // by path
};

}  // namespace gpulab
