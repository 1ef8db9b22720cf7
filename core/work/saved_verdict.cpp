#include "work/saved_verdict.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

fs::path verdicts_folder(const fs::path& workspace) { return workspace / ".gpulab/verdicts"; }

// Of the requirements, those that are false or null.
Strings requirements_that_are(const Json& report, const Json& standing) {
  const Json requirements = report.value("requirements", Json::object());
  Strings names;
  for (const auto& [name, is_met] : requirements.items()) {
    if (is_met == standing) names.push_back(name);
  }
  return names;
}

SavedVerdict read_verdict(const fs::path& file) {
  constexpr std::uintmax_t most_bytes = 10'000'000;
  constexpr int deepest = 16;
  const Json json = Json::parse(read_file(file, most_bytes),
                                [](int depth, auto, const Json&) { return depth < deepest; });
  SavedVerdict verdict{.place = json.at("place"),
                       .lab = json.at("lab"),
                       .lab_title = json.at("lab_title"),
                       .goal = json.at("goal"),
                       .basis = json.at("basis"),
                       .language = json.at("language"),
                       .files = json.at("files"),
                       .text = json.at("text"),
                       .report = json.at("report")};
  if (verdict.task().empty() || !verdict.files.contains(verdict.file()) ||
      verdict_in_brief(verdict.report).empty() || !verdict.report.at("findings").is_array())
    throw Error("{} is damaged", file.string());
  return verdict;
}

}  // namespace

void save_verdict(const fs::path& workspace, const SavedVerdict& verdict, bool replaces_all) {
  const auto file_of = [&](const SavedVerdict& one) {
    const std::string tongue = one.language.substr(0, one.language.find('_'));
    return verdicts_folder(workspace) / safe_name(fmt::format("{}.{}.json", one.task(), tongue));
  };
  const fs::path file = file_of(verdict);
  if (!lies_within(file, workspace)) return;
  for (const SavedVerdict& other : read_saved_verdicts(workspace)) {
    const bool still_holds =
        !replaces_all && other.files == verdict.files && other.basis == verdict.basis;
    std::error_code read_only;
    if (other.task() == verdict.task() && !still_holds) fs::remove(file_of(other), read_only);
  }
  try {
    write_file(file, dump({{"place", verdict.place},
                           {"lab", verdict.lab},
                           {"lab_title", verdict.lab_title},
                           {"goal", verdict.goal},
                           {"basis", verdict.basis},
                           {"language", verdict.language},
                           {"files", verdict.files},
                           {"text", verdict.text},
                           {"report", verdict.report}}));
  } catch (const Error&) {
    return;
  }
}

std::vector<SavedVerdict> read_saved_verdicts(const fs::path& workspace) {
  std::vector<SavedVerdict> verdicts;
  for (const fs::path& file : list_folder(verdicts_folder(workspace))) {
    if (!lies_within(file, workspace) || !fs::is_regular_file(file)) continue;
    try {
      verdicts.push_back(read_verdict(file));
    } catch (const std::exception&) {
      continue;
    }
  }
  std::ranges::stable_sort(verdicts, {}, &SavedVerdict::place);
  return verdicts;
}

std::string verdict_in_brief(const Json& report) {
  const std::map<Json, const char*> places = {{"cpu", msgid("on the CPU")},
                                              {"gpu", msgid("on the GPU")},
                                              {"emulator", msgid("on the emulator")}};
  const std::int64_t cases = report.at("cases"), passed = report.at("cases_passed");
  const bool has_failed = report.at("status") == "failed";
  GapValues values = {{"passed", format_count(passed)},
                      {"count", format_count(cases)},
                      {"where", tr(places.at(report.at("ran_on")))}};
  if (report.at("status") != "passed") {
    if (passed == 0 || passed == cases) return tr(has_failed ? "failed" : "not judged");
    return tr(has_failed ? "failed; {passed} of {count} cases are right {where}"
                         : "not judged; {passed} of {count} cases are right {where}",
              values);
  }
  std::string text =
      tr_count("passed {count} case {where}", "passed {count} cases {where}", cases, values);
  if (const Strings unmet = requirements_that_are(report, false); !unmet.empty())
    text = tr("{verdict}, but does not meet: {names}", {{"verdict", text}, {"names", join(unmet)}});
  if (const Strings open = requirements_that_are(report, nullptr); !open.empty())
    text = tr("{verdict}; not judged: {names}", {{"verdict", text}, {"names", join(open)}});
  return text;
}

bool is_complete(const Json& report) {
  return report.at("status") == "passed" && requirements_that_are(report, false).empty();
}

}  // namespace gpulab
