// Who handed in what: a folder for each student, or what Canvas or Moodle hands out.
#pragma once

#include <memory>

#include "course/archive.hpp"
#include "course/grading/intake/download_names.hpp"

namespace gpulab {

inline constexpr Allowance class_allowance{.bytes = 4e9, .files = 200'000};

// Or a team.
struct Student {
  std::string name;
  std::string id = {};     // the course system's
  std::string label = {};  // the name, with the id where there is a namesake

  // The same in every download, and fit for a path.
  std::string key() const { return id.empty() ? name : "id/" + id; }
};

// A file or a folder at the top of the download.
struct Upload {
  std::string name;  // without what the course system put before it
  fs::path path;
  double number = 0;  // Canvas's
};

struct Submission : Student {
  bool late = false;  // as Canvas has it
  std::vector<Upload> uploads = {};
  std::vector<EntryFault> faults = {};  // of the class's archive, among this student's files
};

struct IntakeOptions {
  std::optional<Naming> naming = {};
  std::string encoding = {};
  Strings task_files = {};
  std::vector<fs::path> skipped = {};  // the instructor's own, should they lie in there
};

class Submissions {
 public:
  // A folder or an archive.
  Submissions(const fs::path& place, const IntakeOptions& options);

  std::vector<Submission> all;
  Naming naming = Naming::plain;
  Strings strays;  // what is nobody's

  // "Found 31 students, by Canvas's names."
  std::string description() const;

 private:
  std::unique_ptr<TempFolder> unpacked_;
};

// A name as sheets and files can hold it. One that had to change gets a hash, to keep it distinct.
std::string shown_name(const std::string& raw);

}  // namespace gpulab
