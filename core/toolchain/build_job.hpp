// Runs the commands of one build in a temporary folder.
#pragma once

#include <map>

#include "toolchain/recipe.hpp"

namespace gpulab {

struct BuildJob {
  std::vector<BuildStage> stages;
  std::map<std::string, std::string> files;  // the text of each, by its name in the folder
  fs::path source_folder;
  Confine confine = {};
  fs::path precompiled = {};

  // The targets of the folder's links, by name.
  std::map<std::string, fs::path> links() const;
};

struct BuildOutput {
  bool succeeded = false;
  std::string messages;
  std::string machine_failure;  // why it failed, if that was not the source's doing
  bool timed_out = false;
  std::string binary;  // the bytes of module.so
  Strings files_read;  // as the compilers printed them
};

BuildOutput run_build(const BuildJob& job);

}  // namespace gpulab
