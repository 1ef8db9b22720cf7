#include "check/sanitizer.hpp"

#include <regex>

#include "base/places.hpp"
#include "check/examiner.hpp"
#include "runner/workload.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

std::optional<Finding> run_tool(const Subject& s, const Module& module, const fs::path& program,
                                const std::string& tool) {
  Arena arena;
  const Strings launcher = {program, "--tool",        tool, "--show-backtrace",
                            "no",    "--print-limit", "2",  "--report-api-errors",
                            "no"};
  Worker worker({module.file, Processor::gpu, s.task.memory, 4, 1, 10 * s.task.timeout, launcher,
                 s.options.confine},
                arena);
  std::string printed;
  Json last;
  try {
    worker.load();
    for (const auto& [test, size] : cases_for(s, Processor::emulator)) {
      Problem problem(s.lab, test->params, s.lab->folder());
      Workload workload(problem, arena);
      workload.refill(s.options.seed);
      worker.bind(workload.slots());
      last = test->shown;
      const bool lost = !worker.call(problem, Json::object(), {}).gpu_error.empty();
      printed = worker.take_output();
      if (lost || read_sanitizer_output(tool, printed, s.file)) break;
    }
    worker.quit();
  } catch (const Death& death) {
    if (last.is_null())
      return Finding{
          Severity::warning, "no-sanitizer",
          "compute-sanitizer does not start: " + trim(worker.take_output() + '\n' + death.text())};
  }
  std::optional<Finding> finding =
      read_sanitizer_output(tool, printed + worker.take_output(), s.file);
  if (finding) finding->test = last;
  return finding;
}

}  // namespace

std::optional<Finding> read_sanitizer_output(const std::string& tool, const std::string& printed,
                                             const fs::path& file) {
  static const std::regex at(R"( in (?:\S*/)?([\w.-]+):(\d{1,7}))"), offset(R"(\+0x[0-9a-f]+)");
  Strings lines;
  Finding finding{Severity::error, "sanitizer-" + tool, ""};
  for (const auto& line : lines_of(printed)) {
    if (!line.starts_with("=========") || mentions(line, "COMPUTE-SANITIZER") ||
        mentions(line, "SUMMARY"))
      continue;
    const std::string text = trim(line.substr(9, 500));
    if (text.empty() && !lines.empty()) break;
    std::smatch match;
    if (!finding.place && std::regex_search(text, match, at) && match[1] == staged_name(file))
      finding.place = SourceLine{file.filename(), std::stoi(match[2])};
    if (!text.empty()) lines.push_back(std::regex_replace(text, offset, ""));
  }
  if (lines.empty()) return std::nullopt;
  // Reading what nothing wrote is harmless if the value is dropped, and the other checks say
  // whether it is.
  if (tool == "initcheck" || lines[0].starts_with("Warning") || !finding.place)
    finding.severity = Severity::warning;
  finding.message = fmt::format("compute-sanitizer's {} reports:\n  {}", tool, join(lines, "\n  "));
  finding.ran_on = "gpu";
  return finding;
}

std::vector<Finding> sanitizer_findings(const Subject& s) {
  auto program = find_program("compute-sanitizer");
  if (!program) program = find_program(cuda_folder() / "bin/compute-sanitizer");
  if (!program)
    return {{Severity::warning, "no-sanitizer", "compute-sanitizer was not found.",
             "It is part of the CUDA toolkit."}};
  // Without our guard zones, which would hide from it what lands in them.
  const Module module =
      build_module({s.lab->signature, s.task, s.file, Purpose::timing, s.machine, s.options.defines,
                    false, s.options.cache, s.options.confine});
  std::vector<Finding> findings;
  for (const char* tool : {"memcheck", "racecheck", "synccheck", "initcheck"}) {
    if (auto finding = run_tool(s, module, *program, tool)) findings.push_back(std::move(*finding));
  }
  if (findings.empty())
    findings.push_back(
        {Severity::note, "sanitized",
         "compute-sanitizer's memcheck, racecheck, synccheck and initcheck report nothing."});
  return findings;
}

}  // namespace gpulab
