#include "report/report.hpp"

#include <QDate>

#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "prose/parse.hpp"
#include "report/own_work.hpp"
#include "report/placed_notes.hpp"
#include "report/profile_blocks.hpp"
#include "report/run_blocks.hpp"
#include "work/changes.hpp"
#include "work/report_record.hpp"

namespace gpulab {
namespace {

class ReportBuilder {
 public:
  ReportBuilder(const Evidence& evidence, const ReportRequest& request, const ReportTemplate& form)
      : evidence_(evidence),
        request_(request),
        form_(form),
        notes_(place_notes(request.notes, evidence.workspace, form)),
        standings_(standings_in(evidence.workspace)) {}

  Document build() {
    add_author();
    add_cautions();
    // A template with no place for the work, the profiles or the notes must not lose them.
    if (!has_place_for(ReportPart::work)) add_own_work();
    for (const auto& section : form_.sections) add_section(section);
    if (!has_place_for(ReportPart::profile)) add_profiles();
    if (!has_place_for(ReportPart::notes)) append(blocks_, notes_.by_section[nullptr]);
    number_captions(blocks_);
    append(remarks_, notes_.remarks);
    remark_on_idle_words();
    return {.title = request_.title.empty() ? usual_title() : request_.title,
            .language = form_.language,
            .blocks = std::move(blocks_),
            .word_styles =
                request_.reference_doc.empty() ? form_.reference_doc : request_.reference_doc,
            .made_from = notes_.files,
            .remarks = remarks_};
  }

 private:
  std::string usual_title() const {
    Strings titles;
    for (const Results& results : evidence_.results) add_once(titles, results.shown_title());
    const bool is_one_of_its_own =
        titles.size() == 1 && is_of_lab_in(evidence_.workspace, evidence_.results[0]);
    for (const TaskStanding& task : standings_) {
      if (!is_one_of_its_own && task.verdict) titles = {task.lab_title};
    }
    for (const Profile& profile : evidence_.profiles) {
      if (titles.empty()) titles = {profile.lab.empty() ? profile.file : profile.lab};
    }
    return titles.size() == 1 ? form_.sentence("title", {{"title", titles[0]}})
                              : form_.sentence("title_of_several");
  }

  void add_author() {
    const auto given = [&](std::string Byline::* field) {
      return (request_.student.*field).empty() ? notes_.student.*field : request_.student.*field;
    };
    const std::string date = QDate::currentDate().toString(Qt::ISODate).toStdString();
    const Words& words = form_.words;
    blocks_.emplace_back(block::Fields{{{words("Name"), given(&Byline::name)},
                                        {words("Student number"), given(&Byline::number)},
                                        {words("Class"), given(&Byline::group)},
                                        {words("Date"), date}}});
    const std::string byline =
        form_.sentence("byline", {{"author", given(&Byline::name)}, {"date", date}});
    if (!byline.empty() && !given(&Byline::name).empty())
      blocks_.emplace_back(block::Paragraph{byline});
  }

  void add_cautions() {
    remarks_ = cautions_on(evidence_, standings_);
    if (!remarks_.empty()) blocks_.emplace_back(block::Cautions{remarks_});
    for (const TaskStanding& task : standings_) {
      if (!task.report())
        remarks_.push_back(tr("{file} has no verdict as it is now. `gpulab check` gives it one.",
                              {{"file", task.file}}));
    }
    if (evidence_.results.empty() && evidence_.profiles.empty())
      remarks_.push_back(
          tr("The report has no figures. `gpulab profile` and `gpulab run` make them."));
  }

  // It is no error, since a template serves many labs and releases.
  void remark_on_idle_words() {
    Strings idle = form_.words.unused_keys();
    for (std::string& key : idle) key = fmt::format("\"{}\"", key);
    if (!idle.empty())
      remarks_.push_back(
          tr("These words of the template are no label or caption in this report: {keys}.",
             {{"keys", join(idle)}}));
  }

  bool has_place_for(ReportPart part) const {
    return std::ranges::any_of(form_.sections,
                               [&](const Section& section) { return has(section.show, part); });
  }

  void add_markdown(const std::string& text) {
    Pictures pictures(form_.folder);
    append(blocks_, blocks_of(parse_markdown(text, pictures)));
    append(remarks_, pictures.complaints);
  }

  void add_own_work() {
    append(blocks_, own_work_blocks(evidence_, standings_, request_.baseline, form_.words));
  }

  void add_profiles() {
    if (!evidence_.profiles.empty()) add_markdown(form_.sentence("profile"));
    for (const Profile& profile : evidence_.profiles)
      append(blocks_, blocks_of(profile, form_.words));
  }

  void add_runs(const Section& section) {
    for (const Results& results : evidence_.results) {
      const Blocks blocks = blocks_of(results, section, request_.baseline, form_);
      if (evidence_.results.size() > 1 && !blocks.empty())
        blocks_.emplace_back(
            block::Heading{results.shown_title() + " (" + results.file.stem().string() + ')', 3});
      append(blocks_, blocks);
    }
  }

  void add_section(const Section& section) {
    const auto shows = [&](ReportPart part) { return has(section.show, part); };
    blocks_.emplace_back(block::Heading{section.heading});
    const std::size_t before = blocks_.size();
    add_markdown(section.text);
    if (shows(ReportPart::work)) add_own_work();
    append(blocks_, notes_.by_section[&section]);
    if (shows(ReportPart::method) && !evidence_.results.empty())
      add_markdown(form_.sentence("method"));
    if (const Strings lines =
            shows(ReportPart::machine) ? machine_sentences(evidence_, form_) : Strings();
        !lines.empty())
      blocks_.emplace_back(block::Bullets{lines});
    add_runs(section);
    if (shows(ReportPart::profile)) add_profiles();
    if (shows(ReportPart::source)) append(blocks_, source_blocks(evidence_, standings_, remarks_));
    if (shows(ReportPart::notes)) append(blocks_, std::exchange(notes_.by_section[nullptr], {}));
    if (blocks_.size() > before) return;
    if (section.notes.empty()) return blocks_.pop_back();
    // A section that the student is to write stays, and says so.
    blocks_.emplace_back(
        block::Paragraph{form_.sentence("unwritten", {{"heading", section.notes[0]}})});
    remarks_.push_back(tr("The notes have nothing under the heading \"{heading}\".",
                          {{"heading", section.notes[0]}}));
  }

  const Evidence& evidence_;
  const ReportRequest& request_;
  const ReportTemplate& form_;
  PlacedNotes notes_;
  Standings standings_;
  Blocks blocks_;
  Strings remarks_;
};

}  // namespace

Document make_report(const Evidence& evidence, const ReportRequest& request) {
  const ReportTemplate form = read_template(request.form);
  const LanguageScope reports(form.language);
  return ReportBuilder(evidence, request, form).build();
}

Strings write_report(const Evidence& evidence, const ReportRequest& request, const fs::path& file) {
  Document report = make_report(evidence, request);
  const std::vector<fs::path> notes_and_pictures = report.made_from;
  const fs::path folder = file.parent_path();
  append(report.made_from, {report.word_styles});
  if (is_workspace(folder)) append(report.made_from, {folder / "notes.md", folder / "handout.md"});
  Strings remarks = save_document(std::move(report), file);
  record_report(evidence.workspace, file, notes_and_pictures);
  return remarks;
}

}  // namespace gpulab
