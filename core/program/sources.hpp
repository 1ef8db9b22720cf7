// Which files make up a program, told from their text.
#pragma once

#include "program/build.hpp"

namespace gpulab {

struct ProgramSource {
  fs::path file;
  SourceLanguage language = SourceLanguage::cpp;
  bool has_pragmas = false;  // in its own text, as gather_sources finds it
};

struct ProgramSources {
  std::vector<ProgramSource> files;
  Strings include_flags;
  bool has_openacc = false;
};

// Of a program's folder, without hidden ones. Throws if there are too many.
std::vector<fs::path> files_in_tree(const fs::path& folder);
// Outside comments and literals.
bool defines_function(std::string_view code, const std::string& name);
// Takes files, or one folder. Throws unless there is exactly one main among them.
ProgramSources gather_sources(const std::vector<fs::path>& paths);

}  // namespace gpulab
