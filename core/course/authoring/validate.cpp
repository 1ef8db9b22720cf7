#include "course/authoring/validate.hpp"

#include <cstring>
#include <set>

#include "base/parallel.hpp"
#include "config/plan.hpp"
#include "runner/verify.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

struct Claim {
  std::string text;
  std::function<Proof()> prove;
};

Proof disproved(std::string detail) { return {"", Judgement::failed, std::move(detail)}; }

Proof proof_from(const TaskReport& report, bool holds) {
  if (report.status == Judgement::skipped)
    return {"", Judgement::skipped, report.findings.at(0).message};
  return holds ? Proof() : disproved(report_text(report));
}

bool has_kind(const TaskReport& report, const std::string& kind) {
  return std::ranges::any_of(report.findings,
                             [&](const Finding& finding) { return name_of(finding.kind) == kind; });
}

// Every group must tell zeros from the answer, or its points are for nothing.
Proof zeros_fail(const LabPointer& lab, const Task& task) {
  std::set<std::string> proven;
  Arena arena;
  for (const auto& test : task.cases) {
    if (proven.contains(test.group)) continue;
    Problem problem(lab, test.params, lab->folder());
    Workload workload(problem, arena);
    workload.refill(1);
    for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
      if (is_output(problem.buffers()[b].role)) std::memset(workload.data(b), 0, problem.bytes(b));
    }
    if (!verify_whole(workload).fault.empty()) proven.insert(test.group);
  }
  for (const auto& test : task.cases) {
    if (!proven.contains(test.group))
      return disproved(fmt::format(
          "Zeros pass every case of the group \"{}\". Look at the inputs and the allowed error.",
          test.group));
  }
  return {};
}

void add_claims(const LabPointer& lab, const Task& task, const Machine& machine,
                std::vector<Claim>& claims) {
  const auto check = [&](const fs::path& file, bool grading) {
    return check_file({lab, task, file, machine, {.grading = grading}});
  };
  const auto claim = [&](const std::string& text, std::function<Proof()> prove) {
    claims.push_back({task.name + ": " + text, std::move(prove)});
  };
  const bool has_requirements = !task.requirements.empty();
  claim(
      has_requirements ? "the solution passes, and meets the requirements" : "the solution passes",
      [&, check] {
        const fs::path source = variant_source(*lab, task);
        if (!fs::exists(source))
          return Proof{"", Judgement::skipped, "Its source is not part of this copy of the lab."};
        const TaskReport report = check(source, true);
        const auto is_met = [](const RequirementOutcome& outcome) {
          return outcome.status == Judgement::passed;
        };
        return proof_from(report, report.status == Judgement::passed &&
                                      std::ranges::all_of(report.requirements, is_met));
      });
  claim("an output of zeros fails", [&] { return zeros_fail(lab, task); });
  if (const fs::path starter = lab->folder() / "starters" / task.file_name(); fs::exists(starter)) {
    claim("the starter compiles, and fails", [check, starter] {
      const TaskReport report = check(starter, false);
      return proof_from(report, report.status == Judgement::failed && !report.cases.empty());
    });
  }
  const fs::path mistakes = lab->folder() / "mistakes" / task.name;
  for (const auto& mistake : task.mistakes) {
    const bool is_right = mistake.second == name_of(Kind::requirement_unmet);
    claim(
        fmt::format("{} {} with {}", mistake.first, is_right ? "passes" : "fails", mistake.second),
        [&mistake, check, mistakes, is_right] {
          const Judgement expected = is_right ? Judgement::passed : Judgement::failed;
          const TaskReport report = check(mistakes / mistake.first, false);
          Proof proof =
              proof_from(report, report.status == expected && has_kind(report, mistake.second));
          if (report.has_error() && proof.status == Judgement::failed)
            proof.detail += "That is of the kind " + name_of(report.findings[0].kind) + '.';
          return proof;
        });
  }
  for (const auto& file : list_folder(mistakes)) {
    if (file.extension() != fs::path(task.file_name()).extension() ||
        task.mistakes.contains(file.filename()))
      continue;
    claim(file.filename().string() + " has a stated reason",
          [] { return disproved("Add it to the task's mistakes in lab.yaml."); });
  }
}

}  // namespace

std::vector<Proof> validate_lab(const LabPointer& lab, const Machine& machine) {
  const std::vector<Task> tasks = require_lab_file(lab).tasks;
  // In the words of a workspace, which starts from this config.
  if (const fs::path config = lab->folder() / "config.yaml"; fs::exists(config))
    read_plan(config, {"plugin=" + dump(fs::absolute(lab->file))}, ignore_warning);
  std::vector<Claim> claims;
  for (const auto& task : tasks) add_claims(lab, task, machine, claims);
  std::vector<Proof> proofs(claims.size());
  parallel_for(
      claims.size(), 1,
      [&](std::size_t c, std::size_t) {
        proofs[c] = claims[c].prove();
        proofs[c].claim = claims[c].text;
      },
      std::min(8, usable_cores()));
  return proofs;
}

}  // namespace gpulab
