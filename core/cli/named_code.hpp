// What `check` and `profile` are pointed at: a workspace, a task, or a whole program.
#pragma once

#include "cli/commands.hpp"
#include "course/workspace.hpp"
#include "program/program.hpp"
#include "remote/messages.hpp"

namespace gpulab {

struct NamedFiles {
  Workspace workspace;
  std::vector<std::pair<Task, fs::path>> files;

  std::vector<remote::TaskFile> to_send() const;
};

class NamedCode {
 public:
  void add_flags(CLI::App& command, const CommandLine& line);

  // With no path before it, `--` only ends the flags.
  const Strings& paths() const { return paths_.empty() ? *after_dashes_ : paths_; }
  // Whatever is not said or seen to be a task's.
  bool is_program() const;
  ProgramRequest program_request() const;
  // A file, a workspace, or a task of the workspace that we are in.
  NamedFiles choose_files() const;

 private:
  Strings paths_;
  const Strings* after_dashes_ = nullptr;
  std::string lab_, task_;
  ProgramRequest program_;
};

}  // namespace gpulab
