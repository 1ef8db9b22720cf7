#include "check/collect/sanitizer.hpp"

#include "base/regex.hpp"
#include "runner/workload.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

constexpr double largest_sanitized = 6e6;

void run_tool(const Subject& subject, const Module& module, const fs::path& program,
              SanitizerTool tool, SanitizerRun& run) {
  Arena arena;
  const GpuTurn turn(subject.machine, 1);
  Worker worker({.module = module.file,
                 .processor = Processor::gpu,
                 .memory = subject.task.memory,
                 .threads = 4,
                 .turn = &turn,
                 .timeout = 10 * subject.task.timeout,
                 .launcher = {program, "--tool", name_of(tool), "--show-backtrace", "no",
                              "--print-limit", "2", "--report-api-errors", "no"},
                 .confine = subject.options.confine},
                arena);
  std::string printed;
  Json last;
  try {
    worker.load();
    for (const SizedCase& sized : sized_cases(subject, subject.task.cases)) {
      if (sized.size > largest_sanitized) break;
      Problem problem(subject.lab, sized.test.params, subject.lab->folder());
      Workload workload(problem, arena);
      workload.refill(subject.options.seed);
      worker.bind(workload.slots());
      last = sized.test.shown;
      const bool lost = !worker.call(problem, Json::object(), {}).gpu_error.empty();
      printed = worker.take_output();
      if (lost || read_sanitizer_output(tool, printed, subject.file)) break;
    }
    worker.quit();
  } catch (const Death& death) {
    if (last.is_null()) run.failure_to_start = trim(worker.take_output() + '\n' + death.text());
  }
  if (auto report = read_sanitizer_output(tool, printed + worker.take_output(), subject.file)) {
    report->test = last;
    run.reports.push_back(std::move(*report));
  }
}

}  // namespace

std::string name_of(SanitizerTool tool) {
  return std::array{"memcheck", "racecheck", "synccheck", "initcheck"}.at(
      static_cast<std::size_t>(tool));
}

std::optional<SanitizerReport> read_sanitizer_output(SanitizerTool tool, const std::string& printed,
                                                     const fs::path& file) {
  static const std::regex at(R"( in (?:\S*/)?([\w.-]+):(\d{1,7}))"), offset(R"(\+0x[0-9a-f]+)");
  constexpr std::string_view mark = "=========";
  SanitizerReport report{.tool = tool};
  for (const auto& line : lines_of(printed)) {
    if (!line.starts_with(mark) || mentions(line, "COMPUTE-SANITIZER") || mentions(line, "SUMMARY"))
      continue;
    const std::string text = trim(line.substr(mark.size(), 500));
    if (text.empty() && !report.lines.empty()) break;
    std::smatch match;
    if (!report.place && std::regex_search(text, match, at) && match[1] == staged_name(file))
      report.place = SourceLine{file.filename(), std::stoi(match[2])};
    if (!text.empty()) report.lines.push_back(std::regex_replace(text, offset, ""));
  }
  return report.lines.empty() ? std::nullopt : std::optional(report);
}

SanitizerRun run_sanitizer(const Subject& subject) {
  const auto program = find_cuda_tool("compute-sanitizer");
  if (!program) return {.is_installed = false};
  // Without our guard zones, which would hide from it what lands in them.
  const Module module = build_module(recipe_for(subject, Purpose::timing, subject.machine));
  SanitizerRun run;
  for (const SanitizerTool tool : sanitizer_tools) run_tool(subject, module, *program, tool, run);
  return run;
}

}  // namespace gpulab
