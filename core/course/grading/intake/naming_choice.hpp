// Which scheme a download's names are in. A name that merely looks like Canvas's would put several
// students' work under one id, so a scheme is taken only if the whole download fits it.
#pragma once

#include "course/grading/intake/download_names.hpp"

namespace gpulab {

// A file or folder at the top of a download.
struct TopEntry {
  std::string name;
  bool is_folder = false;
};

using DownloadNames = std::vector<std::optional<DownloadName>>;
DownloadNames read_entries(const std::vector<TopEntry>& entries, Naming naming);

// Whether it could hold an answer. Any other file that fits no scheme is a stray one.
bool could_be_work(const TopEntry& entry);

// Throws if most of the work fits a scheme and some does not. `task_files` are the names that the
// lab asks for.
Naming choose_naming(const std::vector<TopEntry>& entries, const Strings& task_files);

}  // namespace gpulab
