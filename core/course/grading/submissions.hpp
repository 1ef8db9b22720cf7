// Who handed in what: a folder for each student, or what Canvas or Moodle hands out.
#pragma once

#include "course/archive.hpp"
#include "plugin/catalog.hpp"

namespace gpulab {

inline constexpr Allowance class_allowance{.bytes = 4e9, .files = 200'000};
inline constexpr Allowance student_allowance{.bytes = 2e8, .files = 10'000};
inline constexpr double max_student_source_bytes = 2e7;

struct Submission {
  std::string student;  // different for each
  std::string id;       // the course system's
  bool late = false;
  std::map<std::string, fs::path> items;  // files and folders, by the name that the student gave
};

class Submissions {
 public:
  // A folder or an archive. `skipped` is our own output, should it lie in there.
  Submissions(const fs::path& place, const fs::path& skipped);

  const std::vector<Submission>& all() const { return all_; }

 private:
  TempFolder unpacked_;
  std::vector<Submission> all_;
};

// The student's source files, those in archives too; links are not followed. Throws if an archive
// is refused.
Contents sources_of(const Submission& submission);

}  // namespace gpulab
