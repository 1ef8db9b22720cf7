#include "course/submission_gaps.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "course/comments.hpp"
#include "course/encoding.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"
#include "work/questions.hpp"
#include "work/report_record.hpp"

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
        is_same_code(read_file(starter), contents.at(names[0])))
      gaps.push_back(tr("{file} is still the starter.", {{"file", names[0]}}));
  }
  return gaps;
}

Strings gaps_in_figures(const fs::path& folder) {
  Strings gaps;
  try {
    for (const Results& run : finished_runs(folder / "results"))
      append(gaps, doubts_about(run, folder));
    append(gaps, doubts_about_saved_profiles(folder));
  } catch (const Error& error) {
    gaps.emplace_back(error.what());
  }
  return gaps;
}

Strings gaps_in_answers(const Workspace& workspace, const Contents& contents) {
  std::string notes = contents.contains("notes.md") ? contents.at("notes.md") : "";
  if (notes.starts_with("\xff\xfe")) notes = recoded(notes, "UTF-16", "UTF-8").value_or("");
  if (!is_utf8(notes)) return {translatable("{} is not UTF-8. Save it as UTF-8.", "notes.md")};
  return remarks_on_answers(notes,
                            questions_behind(notes, workspace.folder, workspace.lab->folder()));
}

Strings gaps_in_reports(const fs::path& folder, const Contents& contents) {
  Strings gaps, others;
  bool has_one = false;
  for (const auto& [name, bytes] : contents) {
    if (!is_report(name) && !name.ends_with(".md")) continue;
    const std::optional<Strings> changed = changed_since_report(folder, folder / name);
    has_one |= changed.has_value();
    if (!changed && is_report(name)) others.push_back(name);
    if (changed && !changed->empty())
      gaps.push_back(tr("{report} is out of date. These have changed since it was written: {files}",
                        {{"report", name}, {"files", some_of(*changed)}}));
  }
  if (!has_one && others.empty())
    gaps.push_back(tr("There is no report. `gpulab report -o report.pdf` writes one."));
  if (!others.empty())
    gaps.push_back(
        tr("gpulab did not write these as they are, so see for yourself that a report among them "
           "is up to date: {files}",
           {{"files", some_of(others)}}));
  return gaps;
}

Strings links_out_of(const fs::path& folder, const Contents& contents) {
  Strings gaps;
  for (const auto& [name, bytes] : contents) {
    if (fs::is_symlink(folder / name) && !lies_within(folder / name, folder))
      gaps.push_back(tr("{file} is a link out of the workspace, and what it leads to is packed.",
                        {{"file", name}}));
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
  append(gaps, gaps_in_figures(workspace.folder));
  append(gaps, gaps_in_answers(workspace, contents));
  append(gaps, gaps_in_reports(workspace.folder, contents));
  append(gaps, links_out_of(workspace.folder, contents));
  return gaps;
}

}  // namespace gpulab
