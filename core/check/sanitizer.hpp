// NVIDIA's compute-sanitizer, on a task's smaller cases.
#pragma once

#include "check/check.hpp"

namespace gpulab {

// What its four tools report, or a warning that says why they cannot run.
std::vector<Finding> sanitizer_findings(const Subject& subject);

// The first report in what one tool printed. Its lines name the file as it was compiled.
std::optional<Finding> read_sanitizer_output(const std::string& tool, const std::string& printed,
                                             const fs::path& file);

}  // namespace gpulab
