#include "course/authoring/validate.hpp"

#include <cstring>
#include <set>

#include "base/parallel.hpp"
#include "config/plan.hpp"
#include "config/sweep.hpp"
#include "course/authoring/known_kinds.hpp"
#include "course/authoring/variant_build.hpp"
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

// Where a task has several files, a mistake is in one or some of them, and the solution gives the
// others. A folder holds files under the task's names; any other file stands for the first.
fs::path stage_mistake(const Lab& lab, const Task& task, const fs::path& mistake,
                       const TempFolder& stage) {
  const bool is_folder = fs::is_directory(mistake);
  if (!is_folder && task.other_sources().empty()) return mistake;
  const fs::path solution = variant_source(lab, task), folder = solution.parent_path();
  for (const fs::path& name : sources_in(folder, lab, task))
    write_file(stage / name, read_file(folder / name));
  fs::path first = stage / task.file_name_for(is_folder ? solution : mistake);
  write_file(first, read_file(is_folder ? solution : mistake));
  for (const fs::path& file : list_folder(mistake)) {
    if (fs::is_regular_file(file)) write_file(stage / file.filename(), read_file(file));
  }
  return first;
}

// The starters, with an empty file for each further one that has none.
fs::path stage_starter(const Task& task, const fs::path& starter, const TempFolder& stage) {
  if (task.other_sources().empty()) return starter;
  fs::copy(starter.parent_path(), stage.path(), fs::copy_options::recursive);
  for (const std::string& name : task.other_sources()) write_new_file(stage / name, "");
  return stage / starter.filename();
}

Proof compiles(const Lab& lab, const VariantSpec& variant, const Machine& machine) {
  const VariantBuild build = try_to_build(lab, variant, machine);
  if (!build.errors.empty()) return disproved(build.errors);
  if (!build.obstacle) return {};
  if (has(baselines_of(lab), variant.name))
    return disproved("It is the baseline, and it cannot be built: " + build.obstacle.text());
  return {.status = Judgement::skipped, .detail = build.obstacle.text(), .is_needed = false};
}

// Nothing else calls it before a student does.
Proof baseline_passes(const LabPointer& lab, const std::vector<Task>& tasks,
                      const Machine& machine) {
  Task task;
  static_cast<VariantSpec&>(task) = lab->variants[0];
  task.functions.clear();
  for (const Task& other : tasks) {
    for (const TestCase& test : other.cases) {
      const auto is_same = [&](const TestCase& known) { return known.params == test.params; };
      if (test.hidden || std::ranges::any_of(task.cases, is_same)) continue;
      task.cases.push_back(test);
      add_once(task.functions, function_of(*lab, test.params));
    }
  }
  task.timeout = Plan().timeout;
  const TaskReport report = check_file({lab, task, variant_source(*lab, task), machine, {}});
  return proof_from(report, report.status == Judgement::passed);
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
    claim("the starter compiles, and fails", [&task, check, starter] {
      const TempFolder stage;
      const TaskReport report = check(stage_starter(task, starter, stage), false);
      return proof_from(report, report.status == Judgement::failed && !report.cases.empty());
    });
  }
  const fs::path mistakes = lab->folder() / "mistakes" / task.name;
  for (const auto& mistake : task.mistakes) {
    const bool is_right = mistake.second == name_of(Kind::requirement_unmet);
    claim(
        fmt::format("{} {} with {}", mistake.first, is_right ? "passes" : "fails", mistake.second),
        [&, check, mistakes, is_right] {
          const Judgement expected = is_right ? Judgement::passed : Judgement::failed;
          const TempFolder stage;
          const TaskReport report =
              check(stage_mistake(*lab, task, mistakes / mistake.first, stage), false);
          Proof proof =
              proof_from(report, report.status == expected && has_kind(report, mistake.second));
          if (report.has_error() && proof.status == Judgement::failed)
            proof.detail += "That is of the kind " + name_of(report.findings[0].kind) + '.';
          return proof;
        });
  }
  for (const auto& file : list_folder(mistakes)) {
    const bool is_a_mistake =
        fs::is_directory(file) ? !task.other_sources().empty()
                               : file.extension() == fs::path(task.file_name_for(file)).extension();
    if (!is_a_mistake || task.mistakes.contains(file.filename())) continue;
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
  require_known_kinds(*lab);
  std::vector<Claim> claims;
  for (const VariantSpec& variant : lab->variants)
    claims.push_back(
        {variant.name + " compiles", [&] { return compiles(*lab, variant, machine); }});
  const VariantSpec& baseline = lab->variants[0];
  if (baseline.backend == Backend::serial && fs::exists(variant_source(*lab, baseline)))
    claims.push_back({baseline.name + ", the baseline, passes",
                      [&] { return baseline_passes(lab, tasks, machine); }});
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
