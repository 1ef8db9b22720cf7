// NVIDIA's compute-sanitizer, on a task's smaller cases.
#pragma once

#include "check/collect/subject.hpp"
#include "toolchain/source_lines.hpp"

namespace gpulab {

enum class SanitizerTool : std::uint8_t { memcheck, racecheck, synccheck, initcheck };
inline constexpr std::array sanitizer_tools{SanitizerTool::memcheck, SanitizerTool::racecheck,
                                            SanitizerTool::synccheck, SanitizerTool::initcheck};
std::string name_of(SanitizerTool tool);

struct SanitizerReport {
  SanitizerTool tool = SanitizerTool::memcheck;
  Strings lines = {};
  std::optional<SourceLine> place = {};
  Json test = Json::object();
};

struct SanitizerRun {
  bool is_installed = true;
  std::string failure_to_start = {};
  std::vector<SanitizerReport> reports = {};  // the first of each tool
};

SanitizerRun run_sanitizer(const Subject& subject);

// The first report in what one tool printed. Its lines name the file as it was compiled.
std::optional<SanitizerReport> read_sanitizer_output(SanitizerTool tool, const std::string& printed,
                                                     const fs::path& file);

}  // namespace gpulab
