// What checking a file comes to.
#pragma once

#include "base/json.hpp"
#include "toolchain/source_lines.hpp"

namespace gpulab {

enum class Severity : std::uint8_t { error, warning, note };

// How much a finding explains. Of all the failing cases, the student is shown the smallest that
// explains most.
enum class Insight : std::uint8_t {
  mismatch,
  pattern,
  empty_launch,
  suspect,
  cause,
  cuda_error,
  wrong_size,
  fault
};

struct Finding {
  Severity severity = Severity::error;
  std::string kind, message, hint = {};
  std::optional<SourceLine> place = {};
  Insight insight = Insight::fault;
  Json test = Json::object();  // the case, with `threads` and `gpus` where they vary
  bool hidden = false;         // whether that case is
  std::string ran_on = {};
  std::string cells = {},
              picture = {};  // the wrong cells as text, and the path of a picture of them
};

struct CaseOutcome {
  Json test, params;  // as it is shown, and every parameter
  std::string group;
  bool hidden = false, passed = false;
  double size = 0;
};

enum class Judgement : std::uint8_t { passed, failed, skipped };

struct TaskReport {
  std::string task, file;
  Judgement status = Judgement::skipped;
  std::string ran_on = {};
  std::vector<Finding> findings = {};  // the errors first; a skipped task's first says why
  std::vector<CaseOutcome> cases = {};
  bool voids_all = false;  // an error that no case can make up for
  bool compiled = false;   // false if the cache had it
  std::string output = {};

  bool cut_short = false;  // it failed, and then met something that the emulator lacks

  bool has_error() const;
  // Unless there is one of this kind at this line.
  void add(Finding finding);
};

std::string name_of(Severity severity);
std::string name_of(Judgement judgement);
void to_json(Json& json, const Finding& finding);
void to_json(Json& json, const TaskReport& report);
// As a student reads it.
std::string report_text(const TaskReport& report);

}  // namespace gpulab
