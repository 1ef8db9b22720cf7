// The files that a job takes along, and no others.
#pragma once

#include "config/plan.hpp"
#include "course/archive.hpp"
#include "program/program.hpp"

namespace gpulab::remote {

// As the far end is to know it.
fs::path whole_path(const fs::path& path);

class JobFiles {
 public:
  // If there is such a file. The far end will say that there is not.
  void add(const fs::path& file);
  // With what it includes. Throws if it names a header by an absolute path.
  void add_sources(const fs::path& first, const Strings& others, const Strings& macros = {});
  // The students' files and the data files.
  void add_plan(const Plan& plan);
  // Its sources and headers, all of its folder if it is one, and the files that it or its arguments
  // name.
  void add_program(const ProgramRequest& request);

  Contents contents;  // a name that ends in / is a folder

 private:
  void add_along(const fs::path& source, const Strings& include_folders, const Strings& macros);

  std::map<fs::path, fs::path> origins_;  // by the path there, the path that was read here
  std::uint64_t bytes_ = 0;
};

}  // namespace gpulab::remote
