#include "report/placed_notes.hpp"

#include <QRegularExpression>
#include "base/translation.hpp"

#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"
#include "plugin/catalog.hpp"
#include "prose/parse.hpp"
#include "report/evidence.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"
#include "work/questions.hpp"

namespace gpulab {
namespace {

// Without the number before it, or the colon after it.
std::string bare_heading(const std::string& heading) {
  static const QRegularExpression extras(
      R"(^\s*[(（]?[\d一二三四五六七八九十]+[.、．)）\s]+|[:：\s]+$)");
  return qt(heading).remove(extras).toStdString();
}

const Section* section_headed(const std::string& heading, const ReportTemplate& form) {
  const auto is_it = [&](const std::string& name) {
    return same_name(bare_heading(name), bare_heading(heading));
  };
  const auto found = std::ranges::find_if(form.sections, [&](const Section& section) {
    return is_it(section.heading) || std::ranges::any_of(section.notes, is_it);
  });
  return found == form.sections.end() ? nullptr : &*found;
}

// A section's heading takes in all up to the next heading that is no deeper, or is a section's too.
void share_out(std::vector<Prose> parsed, const ReportTemplate& form, PlacedNotes& notes) {
  constexpr int below_sections = 3, deepest = 6;
  const Section* section = nullptr;
  int section_level = 0;
  for (Prose& prose : parsed) {
    if (prose.kind == Prose::Kind::heading) {
      const Section* named =
          prose.number < below_sections ? section_headed(prose.plain_text(), form) : nullptr;
      if (named || prose.number <= section_level) {
        section = named;
        section_level = prose.number;
      }
      if (named) continue;
      prose.number = std::clamp(prose.number + 1, below_sections, deepest);
    }
    append(notes.by_section[section], blocks_of({std::move(prose)}));
  }
}

}  // namespace

Blocks blocks_of(std::vector<Prose> parsed) {
  const auto is_picture_or_space = [](const Prose& part) {
    return part.kind == Prose::Kind::picture || part.kind == Prose::Kind::line_break ||
           (part.kind == Prose::Kind::text && trim(part.text).empty());
  };
  Blocks blocks;
  for (Prose& prose : parsed) {
    if (prose.kind != Prose::Kind::paragraph ||
        !std::ranges::all_of(prose.parts, is_picture_or_space)) {
      blocks.emplace_back(std::move(prose));
      continue;
    }
    for (const Prose& part : prose.parts) {
      if (part.kind == Prose::Kind::picture)
        blocks.emplace_back(block::Picture{part.image, part.text, most_width_of(part)});
    }
  }
  return blocks;
}

PlacedNotes place_notes(const fs::path& named, const fs::path& workspace,
                        const ReportTemplate& form) {
  const fs::path file = named.empty() ? workspace / "notes.md" : named;
  if (named.empty() && (workspace.empty() || !fs::exists(file))) return {};
  if (named.empty() && !lies_within(file, workspace))
    return {.remarks = {tr("notes.md leads out of the workspace, so it is left out. To use it, "
                           "name it with --notes.")}};
  const std::string text = read_markdown(file);
  const Notes typed = parse_notes(text);
  Pictures pictures(file.parent_path(), named.empty() ? workspace : workspace_of(file));
  PlacedNotes notes{.student = typed.student};
  share_out(parse_markdown(typed.body, pictures), form, notes);
  notes.remarks = pictures.complaints;
  notes.files = pictures.files;
  notes.files.push_back(file);
  if (named.empty())
    append(notes.remarks,
           remarks_on_answers(
               text,
               questions_behind(text, workspace, folder_of_lab_for(workspace, lab_in(workspace)))));
  return notes;
}

}  // namespace gpulab
