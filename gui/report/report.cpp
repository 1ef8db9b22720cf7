#include "report/report.hpp"

#include <QDate>
#include <QRegularExpression>
#include <QTextStream>

#include "base/error.hpp"
#include "base/units.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"
#include "report/findings.hpp"
#include "report/profile_blocks.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_table_rows = 200;

struct Note {
  std::string heading, text;
  bool placed = false;
};

// Split at its top two levels of heading. Its own title is dropped, and deeper headings stay below
// the report's.
std::vector<Note> read_notes(const fs::path& file) {
  if (file.empty()) return {};
  QString text = QTextStream(QByteArray::fromStdString(read_file(file, 1'000'000))).readAll();
  if (text.contains(QChar::ReplacementCharacter))
    throw Error("{} is not UTF-8. Save it as UTF-8.", file.string());
  text.remove(QRegularExpression(
      "^<!--.*?-->",
      QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption));
  std::vector<Note> notes(1);
  bool in_code = false;
  for (const auto& line : lines_of(text.toStdString())) {
    in_code ^= line.starts_with("```");
    if (!in_code && (line.starts_with("# ") || line.starts_with("## "))) {
      notes.push_back({trim(line.substr(line.find(' '))), ""});
    } else {
      notes.back().text += line + '\n';
    }
  }
  std::erase_if(notes, [](const Note& note) { return trim(note.text).empty(); });
  return notes;
}

class ReportBuilder {
 public:
  ReportBuilder(const Runs& runs, const ReportRequest& request)
      : runs_(runs),
        request_(request),
        form_(read_template(request.form)),
        notes_(read_notes(request.notes)) {}

  Document build() {
    Strings titles;
    for (const auto* results : runs_) add_once(titles, results->title);
    for (const Profile& profile : request_.profiles) {
      if (runs_.empty()) add_once(titles, profile.lab.empty() ? profile.file : profile.lab);
    }
    const std::string title = !request_.title.empty() ? request_.title
                              : titles.size() == 1 ? form_.sentence("title", {{"title", titles[0]}})
                                                   : form_.sentence("title_of_several", {});
    const std::string date = QDate::currentDate().toString(Qt::ISODate).toStdString();
    blocks_.emplace_back(block::Paragraph{
        request_.author.empty()
            ? date
            : form_.sentence("byline", {{"author", request_.author}, {"date", date}})});
    for (const auto& section : form_.sections) {
      for (auto& note : notes_) note.placed |= belongs(note, section);
    }
    for (const auto& section : form_.sections) add_section(section);
    // A template with no place for the profiles or the notes must not lose them.
    if (!has_place_for("profile")) add_profiles();
    if (!has_place_for("notes")) add_other_notes();
    return {title, form_.language, std::move(blocks_)};
  }

 private:
  static bool belongs(const Note& note, const Section& section) {
    return same_name(note.heading, section.heading) ||
           std::ranges::any_of(section.notes, [&](const std::string& name) {
             return same_name(name, note.heading);
           });
  }

  bool has_place_for(const char* part) const {
    return std::ranges::any_of(form_.sections,
                               [&](const Section& section) { return has(section.show, part); });
  }

  void add_explanation(const char* sentence) {
    if (const std::string text = form_.sentence(sentence, {}); !text.empty())
      blocks_.emplace_back(block::Markdown{text, form_.folder});
  }

  void add_profiles() {
    if (!request_.profiles.empty()) add_explanation("profile");
    for (const Profile& profile : request_.profiles)
      append(blocks_, blocks_of(profile, form_.words));
  }

  void add_section(const Section& section) {
    blocks_.emplace_back(block::Heading{section.heading});
    const std::size_t before = blocks_.size();
    if (!section.text.empty()) blocks_.emplace_back(block::Markdown{section.text, form_.folder});
    if (has(section.show, "method") && !runs_.empty()) add_explanation("method");
    for (const auto& note : notes_) {
      if (belongs(note, section))
        blocks_.emplace_back(block::Markdown{note.text, request_.notes.parent_path()});
    }
    if (has(section.show, "machine")) add_machines();
    for (const auto* results : runs_) add_run(section, *results);
    if (has(section.show, "profile")) add_profiles();
    if (has(section.show, "source")) add_sources();
    if (has(section.show, "notes")) add_other_notes();
    if (blocks_.size() > before) return;
    // A section that the student is to write stays, and says so.
    section.notes.empty() ? blocks_.pop_back()
                          : blocks_.push_back(block::Paragraph{
                                form_.sentence("unwritten", {{"heading", section.heading}})});
  }

  void add_other_notes() {
    for (const auto& note : notes_) {
      if (!note.placed)
        blocks_.emplace_back(
            block::Markdown{(note.heading.empty() ? "" : "### " + note.heading + '\n') + note.text,
                            request_.notes.parent_path()});
    }
  }

  void add_machines() {
    Strings lines, compilers;
    for (const auto* results : runs_) {
      for (const auto& machine : results->machines) {
        add_once(lines, form_.sentence("machine", {{"hardware", machine.hardware()},
                                                   {"memory", format_bytes(machine.memory_bytes)},
                                                   {"system", machine.system}}));
        for (const auto& [name, peak] :
             {std::pair{"CPU", machine.cpu_peak}, {"GPU", machine.gpu_peak}}) {
          if (peak.bytes_per_s <= 0 || peak.was_busy) continue;
          add_once(lines,
                   form_.sentence("peaks", {{"processor", name},
                                            {"bandwidth", format_number(peak.bytes_per_s / 1e9)},
                                            {"float", format_number(peak.f32_flops / 1e9)},
                                            {"double", format_number(peak.f64_flops / 1e9)}}));
          if (peak.tensor_flops > 0)
            add_once(lines, form_.sentence("tensor_peak",
                                           {{"half", format_number(peak.tensor_flops / 1e9)}}));
        }
      }
      for (const auto& variant : results->variants) add_once(compilers, variant.compiler);
    }
    for (const Profile& profile : request_.profiles)
      add_once(lines,
               form_.sentence(profile.ran_on_gpu ? "profiled_on_gpu" : "profiled_on_emulator",
                              {{"gpu", profile.real_gpu}}));
    std::erase(compilers, "");
    if (!compilers.empty())
      lines.push_back(form_.sentence("compilers", {{"compilers", join(compilers)}}));
    std::erase(lines, "");
    blocks_.emplace_back(block::Bullets{lines});
  }

  void add_run(const Section& section, const Results& results) {
    const auto shows = [&](const char* part) { return has(section.show, part); };
    if (runs_.size() > 1 && (shows("findings") || shows("table") || shows("charts")))
      blocks_.emplace_back(block::Heading{results.title, 3});
    for (const Results& part : split_by_function(results)) {
      if (shows("findings"))
        blocks_.emplace_back(block::Bullets{findings_of(part, request_.baseline, form_)});
      if (shows("table")) add_table(part);
      if (shows("charts")) add_charts(part);
    }
    for (const auto& [measurement, file] :
         shows("image") ? saved_pictures(results) : decltype(saved_pictures(results))()) {
      const QImage image(qt(file));
      if (image.isNull()) continue;
      blocks_.emplace_back(block::Picture{
          image.width() > 1024
              ? image.scaledToWidth(2048).scaledToWidth(1024, Qt::SmoothTransformation)
              : image,
          form_.sentence("image",
                         {{"variant", measurement->variant},
                          {"settings", format_params(results.problem_of(*measurement))}})});
      break;
    }
  }

  void add_table(const Results& results) {
    Table table = summary_table(results, request_.baseline, form_.words);
    if (table.rows.size() > max_table_rows) {
      table.notes.push_back(
          form_.sentence("long_table", {{"shown", std::to_string(max_table_rows)},
                                        {"rows", std::to_string(table.rows.size())}}));
      table.rows.resize(max_table_rows);
    }
    blocks_.emplace_back(std::move(table));
  }

  // Those that have something to say about this run.
  void add_charts(const Results& results) {
    const auto any = [&](auto holds) { return std::ranges::any_of(results.measurements, holds); };
    const bool overlaps = any([](const Measurement& m) {
      return std::ranges::any_of(m.timeline, [&](const Activity& activity) {
        return activity.stream != m.timeline[0].stream;
      });
    });
    const bool inexact = any([](const Measurement& m) { return m.error && m.error->absolute > 0; });
    for (const auto& kind : chart_kinds()) {
      if (kind == "time" || (kind == "timeline" && !overlaps) || (kind == "error" && !inexact))
        continue;
      if (kind == "roofline" && rate_unit(results).amount != &Work::flops) continue;
      Chart chart = make_chart({&results},
                               {.kind = kind, .baseline = request_.baseline, .words = form_.words});
      if (chart.notice.empty()) blocks_.emplace_back(std::move(chart));
    }
  }

  void add_sources() {
    Strings seen;
    const auto add = [&](const std::string& file, const std::string& source) {
      const std::string code = trim(printable(replace_all(source, "\uFEFF", "")));
      if (code.empty() || has(seen, code)) return;
      seen.push_back(code);
      append(blocks_, {block::Heading{file, 3}, block::Code{code}});
    };
    for (const auto* results : runs_) {
      for (const auto& variant : results->variants) add(variant.file, variant.source);
    }
    for (const Profile& profile : request_.profiles) {
      for (const auto& [file, source] : profile.sources) add(file, source);
    }
  }

  const Runs& runs_;
  const ReportRequest& request_;
  ReportTemplate form_;
  std::vector<Note> notes_;
  std::vector<Block> blocks_;
};

}  // namespace

Document make_report(const Runs& runs, const ReportRequest& request) {
  return ReportBuilder(runs, request).build();
}

fs::path workspace_of(const fs::path& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  for (const auto& workspace : {folder, folder.parent_path()}) {
    if (is_workspace(workspace)) return workspace;
  }
  return {};
}

fs::path notes_in(const fs::path& workspace) {
  return !workspace.empty() && fs::exists(workspace / "notes.md") ? workspace / "notes.md" : "";
}

std::vector<std::pair<const Measurement*, fs::path>> saved_pictures(const Results& results) {
  std::vector<std::pair<const Measurement*, fs::path>> pictures;
  for (const auto& m : results.measurements) {
    for (const fs::path name : m.saved) {
      // Only from the run's own folder of outputs, whatever a file from elsewhere names.
      const fs::path file =
          results.file.parent_path() / name.parent_path().filename() / name.filename();
      if (name.parent_path().extension() == ".outputs" && name.extension() != ".txt" &&
          fs::exists(file))
        pictures.emplace_back(&m, file);
    }
  }
  std::ranges::stable_sort(pictures, std::greater(), [](const auto& picture) {
    return std::pair{picture.first->work.bytes, picture.first->variant.starts_with("my/")};
  });
  return pictures;
}

}  // namespace gpulab
