// The files of one submission, with its archives opened. What cannot be read is noted, and costs
// the others nothing.
#pragma once

#include <list>

#include "course/grading/intake/submissions.hpp"

namespace gpulab {

inline constexpr Allowance student_allowance{.bytes = 2e8, .files = 10'000};
// Where a file goes that Canvas has a newer upload of.
inline constexpr std::string_view earlier_uploads = "earlier upload/";

class HandedIn {
 public:
  // `task_files` are the names that the lab asks for. Links are not followed.
  HandedIn(const Submission& submission, const Strings& task_files);

  Contents sources;  // and whatever they include, by any name
  std::map<std::string, fs::path> documents;
  Strings notes;
  bool is_partial = false;      // a limit kept some of it unread, or the download is damaged
  std::string machine_failure;  // why it could not be read here

 private:
  struct Entry {
    fs::path path, name;
    int nesting = 0;
  };
  std::vector<Entry> top_entries(const Submission& submission, const Strings& task_files);
  void find_files(std::vector<Entry> entries);
  void unpack(const Entry& archive, std::vector<Entry>& entries);
  void read_sources(const Strings& task_files);
  void note(const std::string& text);

  std::vector<Entry> files_;  // those nearest the top first
  std::list<TempFolder> unpacked_;
  Allowance allowance_ = student_allowance;
};

// "util.h" for inc/Util.h.txt: what two names of one file have in common.
std::string bare_name(const fs::path& path);

}  // namespace gpulab
