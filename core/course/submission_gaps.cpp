#include "course/submission_gaps.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "course/encoding.hpp"
#include "work/changes.hpp"
#include "work/notes.hpp"

namespace gpulab {
namespace {

Strings gaps_in_code(const Workspace& workspace, const Contents& contents) {
  Strings gaps;
  for (const auto& task : workspace.tasks) {
    Strings names = task.file_names();
    names[0] = task.file_in(workspace.folder).filename();
    for (const std::string& name : names) {
      if (!contents.contains(name)) add_once(gaps, tr("There is no {file}.", {{"file", name}}));
    }
    // A further file may be meant to stay as it is.
    const fs::path starter = workspace.lab->folder() / "starters" / names[0];
    if (contents.contains(names[0]) && fs::exists(starter) &&
        read_file(starter) == contents.at(names[0]))
      gaps.push_back(tr("{file} is still the starter.", {{"file", names[0]}}));
  }
  return gaps;
}

Strings gaps_in_times(const fs::path& folder) {
  std::vector<Results> runs;
  try {
    runs = finished_runs(folder / "results");
  } catch (const Error& error) {
    return {error.what()};
  }
  Strings gaps;
  for (const Results& run : runs) {
    for (const VariantRecord& variant : run.variants) {
      for (const std::string& name : changed_since_timed(folder, run, variant))
        add_once(gaps, tr("{file} has changed since it was timed. `gpulab run` times it again.",
                          {{"file", name}}));
    }
  }
  return gaps;
}

Strings gaps_in_answers(const Workspace& workspace, const Contents& contents) {
  std::string notes = contents.contains("notes.md") ? contents.at("notes.md") : "";
  if (notes.starts_with("\xff\xfe")) notes = recoded(notes, "UTF-16", "UTF-8").value_or("");
  std::vector<fs::path> handouts = {workspace.folder / "handout.md",
                                    workspace.lab->folder() / "handout.md"};
  append(handouts, list_folder(workspace.lab->folder() / "translations"));
  return remarks_on_answers(notes, questions_behind(notes, handouts));
}

Strings gaps_in_report(const fs::path& folder, const Contents& contents) {
  std::optional<fs::file_time_type> reported;
  for (const auto& [name, bytes] : contents) {
    if (is_report(name))
      reported = std::max(reported, std::optional(fs::last_write_time(folder / name)));
  }
  if (!reported) return {tr("There is no report. `gpulab report -o report.pdf` writes one.")};
  Strings gaps;
  for (const auto& [name, bytes] : contents) {
    const bool is_reported = is_source(name) || name == "notes.md" || name.ends_with(".json");
    if (is_reported && fs::last_write_time(folder / name) > *reported)
      gaps.push_back(tr("{file} has changed since the report was written.", {{"file", name}}));
  }
  return gaps;
}

}  // namespace

bool is_report(const fs::path& file) {
  const bool is_words_lock = file.filename().string().starts_with("~$");
  return (has(Strings{".pdf", ".html", ".docx"}, lower(file.extension().string())) &&
          !is_words_lock) ||
         file.filename() == "report.md";
}

Strings gaps_in_submission(const Workspace& workspace, const Contents& contents) {
  Strings gaps = gaps_in_code(workspace, contents);
  append(gaps, gaps_in_times(workspace.folder));
  append(gaps, gaps_in_answers(workspace, contents));
  append(gaps, gaps_in_report(workspace.folder, contents));
  return gaps;
}

}  // namespace gpulab
