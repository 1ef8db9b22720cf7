#include "work/notes.hpp"

#include <array>
#include <cctype>

#include "base/translation.hpp"
#include "base/utf8.hpp"

namespace gpulab {
namespace {

struct BylineField {
  std::string Byline::* member;
  Strings keys;  // notes may have been started in another language
};

const std::array<BylineField, 3>& byline_fields() {
  static const std::array<BylineField, 3> fields = {
      {{&Byline::name, {msgid("Name"), "author", "姓名"}},
       {&Byline::number, {msgid("Student number"), "number", "学号"}},
       {&Byline::group, {msgid("Class"), "班级"}}}};
  return fields;
}

// False if the line is no field of it.
bool read_byline_line(const std::string& typed, Byline& student) {
  const std::string line = replace_all(typed, "：", ":");
  const std::size_t colon = line.find(':');
  if (colon == std::string::npos) return false;
  const std::string key = lower(trim(line.substr(0, colon)));
  for (const auto& [member, keys] : byline_fields()) {
    const auto is_it = [&](const std::string& known) { return lower(known) == key; };
    if (!is_it(tr(keys[0])) && std::ranges::none_of(keys, is_it)) continue;
    std::string& value = student.*member = trim(line.substr(colon + 1));
    if (value.size() > 1 && mentions("\"'", value.substr(0, 1)) && value.back() == value[0])
      value = value.substr(1, value.size() - 2);
    return true;
  }
  return false;
}

}  // namespace

Notes parse_notes(const std::string& text) {
  const Strings lines = lines_of(without_byte_order_mark(text));
  const auto is_rule = [](const std::string& line) { return trim(line) == "---"; };
  const auto top =
      std::ranges::find_if(lines, [](const auto& line) { return !trim(line).empty(); });
  const auto end = top != lines.end() && is_rule(*top) ? std::find_if(top + 1, lines.end(), is_rule)
                                                       : lines.end();
  Notes notes;
  Strings others;
  for (auto line = top; end != lines.end() && ++line != end;) {
    if (!read_byline_line(*line, notes.student)) others.push_back(*line);
  }
  const bool has_fields = end != lines.end() && std::ssize(others) < end - top - 1;
  if (!has_fields) others.clear();
  others.insert(others.end(), has_fields ? end + 1 : top, lines.end());
  notes.body = others.empty() ? "" : join(others, "\n") + '\n';
  return notes;
}

std::string notes_text(const Notes& notes) {
  std::string text = "---\n";
  for (const auto& [member, keys] : byline_fields())
    text += fmt::format("{}: {}\n", tr(keys[0]), notes.student.*member);
  return text + "---\n" + notes.body;
}

}  // namespace gpulab
