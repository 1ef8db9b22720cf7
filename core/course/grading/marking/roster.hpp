// students.json: everyone whom a folder has ever graded, so that a name means the same student in
// every download.
#pragma once

#include "course/grading/intake/submissions.hpp"

namespace gpulab {

// One human being, as far as another lab could know them again.
struct Person {
  std::string name;
  std::string address = {};  // for mail, from the sheet
};

struct Spending {
  Person person;
  std::optional<double> late_days = 0;  // none while that is not known
};

// A mark as it was first read, and the files that the student had then.
struct MarkOrigin {
  std::string value, files_hash;
};

struct Enrolled : Student {
  Strings other_names = {};              // under which gpulab has shown the student before
  std::string alias = {};                // for the leaderboard
  std::vector<Spending> spendings = {};  // a team has one for each member
  std::map<std::string, MarkOrigin> mark_origins = {};  // by the column of marks.csv

  bool answers_to(const std::string& typed) const;
};

class Roster {
 public:
  // Empty if the folder has none. One of format 1 has its students in grades.csv.
  explicit Roster(const fs::path& folder);

  // Adds a download's students, and gives namesakes labels that tell them apart. Throws if its ids
  // are another course system's than the folder's.
  void enrol(std::vector<Submission>& submissions, Naming naming);
  // For one who has handed in nothing, and shares another's work.
  const Enrolled& enrol_partner(const Student& student);

  Naming naming() const { return naming_; }
  const std::map<std::string, Enrolled>& all() const { return by_key_; }
  Enrolled& at(const Student& student) { return by_key_.at(student.key()); }
  const Enrolled* with_id(const std::string& id) const;
  // Those whose name it is exactly, or failing that loosely.
  std::vector<const Enrolled*> named(const std::string& typed) const;

  // Those of such a folder, as it named them. Empty once the roster is saved.
  const std::vector<Student>& students_of_format_1() const { return of_format_1_; }
  void save();

 private:
  Enrolled& add(const Student& student);
  void relabel();
  void index(const Enrolled& student);

  fs::path folder_;
  Naming naming_ = Naming::plain;
  std::map<std::string, Enrolled> by_key_;
  std::multimap<std::string, std::string> keys_by_loose_name_;
  std::vector<Student> of_format_1_;
};

}  // namespace gpulab
