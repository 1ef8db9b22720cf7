#include "check/diagnose/sanitizer_rules.hpp"

namespace gpulab {

Diagnoses diagnose_sanitizer(const SanitizerRun& run) {
  constexpr std::array kinds{Kind::sanitizer_memcheck, Kind::sanitizer_racecheck,
                             Kind::sanitizer_synccheck, Kind::sanitizer_initcheck};
  if (!run.is_installed)
    return {{.kind = Kind::no_sanitizer,
             .weight = Weight::warning,
             .seen = {phrase::sanitizer_missing()}}};
  if (!run.failure_to_start.empty())
    return {{.kind = Kind::no_sanitizer,
             .weight = Weight::warning,
             .seen = {phrase::sanitizer_broken(run.failure_to_start)}}};
  Diagnoses diagnoses;
  for (const SanitizerReport& report : run.reports) {
    // Reading what nothing wrote is harmless if the value is dropped, and the other checks say
    // whether it is.
    const bool is_error = report.tool != SanitizerTool::initcheck &&
                          !report.lines.at(0).starts_with("Warning") && report.place;
    diagnoses.push_back(
        {.kind = kinds.at(static_cast<std::size_t>(report.tool)),
         .weight = is_error ? Weight::fault : Weight::warning,
         .place = report.place,
         .seen = {phrase::sanitizer_reports(name_of(report.tool), join(report.lines, "\n  "))},
         .test = report.test});
  }
  if (diagnoses.empty())
    diagnoses.push_back(
        {.kind = Kind::sanitized, .weight = Weight::note, .seen = {phrase::sanitizer_silent()}});
  return diagnoses;
}

}  // namespace gpulab
