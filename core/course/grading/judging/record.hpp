// What was found for each student. It holds verdicts and no points, so that points can change
// without a new check.
#pragma once

#include <map>

#include "base/json.hpp"
#include "course/grading/intake/submissions.hpp"

namespace gpulab {

inline constexpr int grades_format = 2;

// Pending is what could not be judged on this machine. Only a speed is ever untried.
enum class GradeStatus : std::uint8_t { untried, passed, failed, pending };
// The word in records and tables; "" for untried.
std::string name_of(GradeStatus status);

// The times at one size.
struct SizeRecord {
  std::string size;  // "n = 1M"
  double seconds = 0, ratio = 0;
};

struct SpeedRecord {
  std::string basis;  // a hash of all that the result depends on; empty until it was tried
  GradeStatus status = GradeStatus::untried;  // passed means that it was timed
  std::string text;                           // for the student
  std::string reason;                         // for the instructor
  std::string hardware;
  double seconds = 0, ratio = 0;  // the geometric means of the sizes'
  std::vector<SizeRecord> sizes;
};

// For the marker, so those of hidden cases too.
struct FindingRecord {
  std::string severity, kind, file;
  int line = 0;
  std::string text, test;
  bool hidden = false;
};

struct TaskRecord {
  std::string basis;
  GradeStatus status = GradeStatus::pending;
  std::string ran_on, hardware;
  bool with_gpu = false;
  // Whether each group of cases passed; one that is absent could not be judged.
  std::map<std::string, bool> groups;
  std::map<std::string, bool> requirements;  // the same, for whether each is met
  std::string kind;                          // of the first error
  std::string problem;                       // with the files, or why it is pending
  std::string reason;                        // more on that, only for the instructor
  std::string feedback;                      // with nothing of the hidden cases
  std::vector<FindingRecord> findings;
  Strings hidden_failures;  // the cases
  SpeedRecord speed;
};

using StudentRecord = std::map<std::string, TaskRecord>;  // by task

// The records in a grading's output folder.
class Gradebook {
 public:
  // What the folder keeps unless it is given anew. A new folder gets a fresh seed.
  struct Settings {
    std::optional<std::uint64_t> seed = {};
    std::optional<double> memory_bytes = {};
  };
  // Throws if the folder is another lab's.
  Gradebook(fs::path folder, const std::string& lab, const Settings& given);

  const fs::path& folder() const { return folder_; }
  std::uint64_t seed() const { return seed_; }
  double memory_bytes() const { return memory_bytes_; }
  // Empty if there is none, or it is damaged.
  StudentRecord read(const Student& student) const;
  void write(const Student& student, const StudentRecord& record) const;
  void forget(const Student& student) const { fs::remove(record_file(student)); }

 private:
  fs::path record_file(const Student& student) const;

  fs::path folder_;
  std::uint64_t seed_ = 0;
  double memory_bytes_ = 0;
};

// Throws, naming the file, if it is damaged or from a newer gpulab.
Json read_stored(const fs::path& file);

}  // namespace gpulab
