#include "profile/profile_text.hpp"

#include "base/translation.hpp"
#include "profile/profile_tables.hpp"

namespace gpulab {
namespace {

constexpr std::size_t text_columns = 100, lines_shown = 3;

// The pieces between which a line may break, each with the space before it. Chinese has no spaces,
// and breaks after its commas and stops.
Strings unbreakable_pieces(std::string text) {
  for (const char* mark : {"，", "。", "；", "："})
    text = replace_all(text, mark, fmt::format("{}\n", mark));
  return lines_of(replace_all(text, " ", "\n "));
}

// Its first line starts with `lead`, and the others with as many spaces.
std::string paragraph(const std::string& lead, const std::string& text) {
  Strings lines(1);
  for (const std::string& piece : unbreakable_pieces(text)) {
    if (!lines.back().empty() && lead.size() + display_width(lines.back() + piece) > text_columns)
      lines.emplace_back();
    lines.back() += lines.back().empty() ? trim(piece) : piece;
  }
  return lead + join(lines, '\n' + std::string(lead.size(), ' ')) + '\n';
}

std::string advice_text(const std::string& margin, const Strings& advice) {
  std::string text = advice.empty() ? "" : '\n' + margin + tr("What to try next") + '\n';
  for (std::size_t a = 0; a < advice.size(); ++a)
    text += paragraph(fmt::format("{}  {}. ", margin, a + 1), translated(advice[a]));
  return text;
}

std::string kernel_text(const Profile& profile, const KernelProfile& kernel) {
  std::string text = '\n' + kernel.signature + '\n';
  for (const std::string& line : summary_of(profile, kernel)) text += paragraph("  ", line);
  const Table lines = lines_table(profile, kernel, lines_shown);
  if (!lines.rows.empty()) text += "\n  " + lines.title + '\n';
  for (const auto& row : lines.rows)
    text += fmt::format("    {:>4}  {}  {}\n", row[1].text, row[0].text, row[2].text) +
            paragraph(std::string(10, ' '), row[3].text);
  text += advice_text("  ", kernel.advice);
  if (const Table counts = counts_table(kernel); !counts.rows.empty())
    text += '\n' + indent(render(counts, TableFormat::text), 2);
  return text;
}

}  // namespace

std::string profile_text(const Profile& profile) {
  std::string text = headline_of(profile) + '\n';
  for (const std::string& english : profile.notes) {
    const std::string note = translated(english);
    const std::size_t first_end = std::min(note.find('\n'), note.size());
    text += paragraph("  ", note.substr(0, first_end));
    if (first_end < note.size()) text += indent(note.substr(first_end + 1), 4);
  }
  for (const KernelProfile& kernel : profile.kernels) text += kernel_text(profile, kernel);
  for (Table table : other_tables(profile)) {
    const Strings notes = std::exchange(table.notes, {});
    text += '\n' + render(table, TableFormat::text);
    for (const std::string& note : notes) text += paragraph("", note);
  }
  return text + advice_text("", profile.advice);
}

}  // namespace gpulab
