#include "config/yaml.hpp"

#include <array>

#include "base/translation.hpp"

namespace gpulab {
namespace {

// What looks right on the screen and is not YAML.
std::string lookalike_in(const std::string& line) {
  static const std::array<std::pair<const char*, const char*>, 18> lookalikes = {
      {{"：", "\": \""},
       {"，", "\", \""},
       {"、", "\", \""},
       {"【", "\"[\""},
       {"】", "\"]\""},
       {"［", "\"[\""},
       {"］", "\"]\""},
       {"｛", "\"{\""},
       {"｝", "\"}\""},
       {"％", "\"%\""},
       {"．", "\".\""},
       {"－", "\"-\""},
       {"−", "\"-\""},
       {"–", "\"-\""},
       {"“", msgid("a straight quote")},
       {"‘", msgid("a straight quote")},
       {"＃", "\"#\""},
       {"\u3000", msgid("a plain space")}}};
  if (mentions(line, "\r"))
    return msgid("is ended by CR alone, as on old Macs: save the file with LF or CRLF");
  if (line.starts_with("```"))
    return msgid("is a Markdown fence, and no part of the file: take it out");
  const std::string code = line.substr(0, line.find(" #"));
  if (mentions(code, "\u00a0"))
    return msgid("has a no-break space, as text copied from a page does: type a plain one");
  if (code.substr(0, code.find_first_not_of(" \t")).find('\t') != std::string::npos)
    return msgid("is indented with a tab: use spaces");
  for (const auto& [wrong, right] : lookalikes) {
    if (mentions(code, wrong))
      return translatable("has the full-width or typographic \"{}\": type {}", wrong, right);
  }
  // In UTF-8, the full-width forms U+FF00 to U+FF7F start with these bytes.
  if (mentions(code, "\xef\xbc") || mentions(code, "\xef\xbd"))
    return msgid("has full-width letters or digits: type plain ones");
  const std::size_t colon = code.find(':');
  if (colon != std::string::npos && colon + 1 < code.size() &&
      !mentions(" \t", code.substr(colon + 1, 1))) {
    return msgid("needs a space after its colon");
  }
  return "";
}

std::string folded(std::string_view name) {
  std::string text = lower(trim(name));
  std::ranges::replace_if(text, [](char c) { return c == '-' || c == ' '; }, '_');
  return text;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) { return folded(a) == folded(b); }

std::string Yaml::located(const std::string& message) const {
  if (!source->from_file) return fmt::format("{}: {}", source->name, message);
  std::string whole = fmt::format("{}:{}:{}: {}", source->name, line, column, message);
  const Strings lines = lines_of(source->text);
  // A line with a broken colon runs into the next one, where the parser then stumbles.
  const bool syntax = message.starts_with(msgid("this is not valid YAML"));
  const int first = std::max(1, syntax ? line - 2 : line);
  const int last = std::min(line, static_cast<int>(lines.size()));
  for (int number = last; number >= first; --number) {
    const std::string& suspect = lines[static_cast<std::size_t>(number - 1)];
    if (trim(suspect).starts_with('#') || (number != line && trim(suspect).starts_with("title: ")))
      continue;
    if (const std::string cause = lookalike_in(suspect); !cause.empty())
      return whole + "\n  " + translatable("Line {} {}.", number, cause);
  }
  return whole;
}

const Yaml* Yaml::find(std::string_view key) const {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (same_name(keys[i].text, key) && items[i].kind != Kind::null) return &items[i];
  }
  return nullptr;
}

const Yaml& Yaml::require(std::string_view key, std::string_view owner) const {
  if (const Yaml* value = find(key)) return *value;
  fail("{} needs \"{}\".", owner, key);
}

std::string Yaml::text_at(std::string_view key, const std::string& fallback) const {
  return find(key) ? find(key)->as_text(key) : fallback;
}

std::vector<const Yaml*> Yaml::list_at(std::string_view key) const {
  return find(key) ? find(key)->as_list() : std::vector<const Yaml*>();
}

std::vector<Yaml> Yaml::names_at(std::string_view key) const {
  return find(key) ? find(key)->as_names(key) : std::vector<Yaml>();
}

void Yaml::erase(std::string_view key) {
  for (auto i = std::ssize(keys) - 1; i >= 0; --i) {
    if (!same_name(keys.begin()[i].text, key)) continue;
    keys.erase(keys.begin() + i);
    items.erase(items.begin() + i);
  }
}

void Yaml::allow_keys(const Strings& allowed, std::string_view owner) const {
  if (kind != Kind::map)
    fail("{} must be \"key: value\" lines. The keys are: {}.", owner, join(allowed));
  Strings seen;
  for (const auto& key : keys) {
    const std::string& name = key.as_choice(allowed, translatable("{} has no key", owner));
    if (has(seen, name)) key.fail("\"{}\" is given twice. Keep one.", name);
    seen.push_back(name);
  }
}

const std::string& Yaml::as_text(std::string_view what) const {
  if (kind == Kind::null) fail("{} has no value.", what);
  if (kind != Kind::scalar)
    fail("{} must be one value, not {}. Text that starts with [ or {{ needs quotes.", what,
         kind == Kind::list ? msgid("a list") : msgid("a map"));
  return text;
}

bool Yaml::as_flag(std::string_view what) const {
  const std::string word = lower(as_text(what));
  if (word != "true" && word != "yes" && word != "false" && word != "no")
    fail("{} must be true or false, not \"{}\".", what, text);
  return word == "true" || word == "yes";
}

std::vector<const Yaml*> Yaml::as_list() const {
  if (kind != Kind::list) return {this};
  std::vector<const Yaml*> list;
  for (const auto& item : items) list.push_back(&item);
  return list;
}

std::vector<Yaml> Yaml::as_names(std::string_view what) const {
  std::vector<Yaml> names;
  for (const Yaml* item : as_list()) {
    for (auto& name : split(item->as_text(what), ",")) {
      names.push_back({.kind = Kind::scalar,
                       .line = item->line,
                       .column = item->column,
                       .text = std::move(name),
                       .source = source});
    }
  }
  return names;
}

const std::string& Yaml::as_choice(const Strings& choices, std::string_view problem) const {
  const std::string& name = as_text("this");
  auto found = std::ranges::find(choices, name);
  if (found == choices.end())
    found = std::ranges::find_if(
        choices, [&](const std::string& choice) { return same_name(choice, name); });
  if (found == choices.end())
    fail("{} \"{}\". It has: {}.", problem, name, choices.empty() ? "none" : join(choices));
  return *found;
}

}  // namespace gpulab
