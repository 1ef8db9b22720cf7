// What checking a file comes to, in words.
#pragma once

#include "check/wording/text.hpp"
#include "evidence/kinds.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

enum class Severity : std::uint8_t { error, warning, note };
// Of a task, or of one case. What did not run is skipped.
enum class Judgement : std::uint8_t { passed, failed, skipped };

struct Finding {
  Severity severity = Severity::error;
  Kind kind = Kind::mismatch;
  std::string message, hint = {};
  Place place = {};
  Json test = Json::object();  // the case, with `threads` and `gpus` where they vary
  bool hidden = false;         // whether that case is
  std::optional<Processor> ran_on = {};
  std::string cells = {}, picture = {};  // the wrong cells as text, and the path of their picture
};

struct CaseOutcome {
  Json test;  // as it is shown
  std::string group;
  bool hidden = false;
  Judgement status = Judgement::skipped;
  bool sampled = false;
};

struct RequirementOutcome {
  std::string name;
  Judgement status = Judgement::skipped;
};

// In the place of a task's name.
inline constexpr const char* whole_program = "program";

struct TaskReport {
  std::string task, file;
  Judgement status = Judgement::skipped;
  Processor ran_on = Processor::cpu;
  std::vector<Finding> findings = {};  // the errors first; a skipped task's first says why
  std::vector<CaseOutcome> cases = {};
  std::vector<RequirementOutcome> requirements = {};
  bool voids_all = false;  // an error that no case can make up for
  // It failed as right code does on a machine that is stalled, short of memory or broken.
  bool may_be_the_machine = false;
  bool compiled = false;  // false if the cache had it
  std::string output = {};
  // Of a whole program, which has no cases. A signal counts as in a shell, from 128.
  std::optional<int> exit_status = {};

  bool has_error() const { return !findings.empty() && findings[0].severity == Severity::error; }
  bool has(Kind kind) const { return std::ranges::count(findings, kind, &Finding::kind) > 0; }
  std::int64_t count(Judgement judgement) const {
    return std::ranges::count(cases, judgement, &CaseOutcome::status);
  }
};

std::string name_of(Severity severity);
std::string name_of(Judgement judgement);
void to_json(Json& json, const Finding& finding);
void to_json(Json& json, const TaskReport& report);
// As a student reads it.
std::string report_text(const TaskReport& report);

}  // namespace gpulab
