// What was found for each student. It holds verdicts and no points, so that points can change
// without a new check.
#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

inline constexpr int grades_format = 1;

// Pending is what could not be judged on this machine. Only a speed is ever untried.
enum class GradeStatus : std::uint8_t { untried, passed, failed, pending };
// The word in records and tables; "" for untried.
std::string name_of(GradeStatus status);

struct SpeedRecord {
  std::string basis;  // a hash of all that the result depends on; empty until it was tried
  GradeStatus status = GradeStatus::untried;  // passed means that it was timed
  std::string text;                           // for the student
  std::string reason;                         // for the instructor
  std::string hardware;
  double seconds = 0, ratio = 0;
};

struct TaskRecord {
  std::string basis;
  GradeStatus status = GradeStatus::pending;
  std::string ran_on, hardware;
  bool with_gpu = false;
  // Whether each group of cases passed; one that is absent could not be judged.
  std::map<std::string, bool> groups;
  std::string kind;      // of the first error
  std::string problem;   // with the files, or why it is pending
  std::string reason;    // more on that, only for the instructor
  std::string feedback;  // with nothing of the hidden cases
  SpeedRecord speed;
};

using StudentRecord = std::map<std::string, TaskRecord>;  // by task

// The records in a grading's output folder.
class Gradebook {
 public:
  // Takes the stored seed unless one is given; a new folder gets a fresh one. Throws if the folder
  // is another lab's.
  Gradebook(fs::path folder, const std::string& lab, std::optional<std::uint64_t> seed);

  const fs::path& folder() const { return folder_; }
  std::uint64_t seed() const { return seed_; }
  // Empty if there is none.
  StudentRecord read(const std::string& student) const;
  void write(const std::string& student, const StudentRecord& record) const;
  Strings students() const;

 private:
  fs::path folder_;
  std::uint64_t seed_ = 0;
};

}  // namespace gpulab
