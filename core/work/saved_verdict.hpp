// What `gpulab check` last said of each task. A workspace keeps it for the report and for `submit`.
#pragma once

#include "base/json.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {

struct SavedVerdict {
  int place = 0;  // of its task among the lab's
  std::string lab, lab_title;
  std::string goal;      // the task's help
  std::string basis;     // changes with gpulab and with the lab
  std::string language;  // of the findings
  FileHashes files;      // as they were checked
  std::string text;      // as `check` prints it
  Json report;           // and as `check --json` does

  std::string task() const { return report.at("task"); }
  std::string file() const { return report.at("file"); }
};

// Unless it `replaces_all`, those of the same code in other languages stay, since they may be from
// a GPU. A workspace that cannot be written to keeps none.
void save_verdict(const fs::path& workspace, const SavedVerdict& verdict, bool replaces_all);
// In the lab's order. One that is damaged counts as never made.
std::vector<SavedVerdict> read_saved_verdicts(const fs::path& workspace);

// "passed 20 cases on the emulator", of a task in `check --json`.
std::string verdict_in_brief(const Json& report);
// It passed, and no requirement is unmet.
bool is_complete(const Json& report);

}  // namespace gpulab
