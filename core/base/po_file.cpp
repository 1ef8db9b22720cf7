#include "base/po_file.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/plural_rule.hpp"
#include "base/utf8.hpp"

namespace gpulab {
namespace {

constexpr std::uintmax_t max_po_bytes = 5'000'000;

class PoReader {
 public:
  void take_line(const std::string& line) {
    const bool is_comment = line.empty() || line[0] == '#';
    const std::string keyword = is_comment ? "" : trim(line.substr(0, line.find('"')));
    if (is_comment || keyword == "msgctxt" || keyword == "msgid") end_entry();
    if (line.starts_with("#,")) is_passed_over_ |= mentions(line, "fuzzy");
    if (line.starts_with("#~")) is_passed_over_ = false;  // the flags were of an obsolete entry
    if (is_comment) return;
    if (!keyword.empty()) open_ = &part_named(keyword);
    if (!open_) throw Error("this text belongs to no msgid");
    *open_ += unquoted(line.substr(keyword.size()));
  }

  PoFile finish() {
    end_entry();
    return std::move(file_);
  }

 private:
  // The escapes that gettext writes are JSON's too.
  static std::string unquoted(const std::string& quoted) {
    const Json text = Json::parse(replace_all(quoted, "\t", " "), nullptr, false);
    if (!text.is_string()) throw Error("this is not UTF-8 text between straight double quotes");
    return text;
  }

  std::string& part_named(const std::string& keyword) {
    if (keyword == "msgid") return english_;
    if (keyword == "msgid_plural") return entry_.plural;
    if (keyword.starts_with("msgstr")) return entry_.forms.emplace_back();
    if (keyword != "msgctxt") throw Error("this is no line of a .po file");
    is_passed_over_ = true;  // none of our messages has a context
    return context_;
  }

  void take_header(const std::string& header) {
    constexpr std::string_view key = "plural=";
    const std::size_t start = header.find(key);
    if (start == std::string::npos) return;
    const std::string rest = header.substr(start + key.size());
    const std::string rule = rest.substr(0, rest.find_first_of(";\n"));
    if (rule == "EXPRESSION") return;  // as a template has it
    plural_form(rule, 1);
    file_.plural_rule = rule;
  }

  void end_entry() {
    if (entry_.forms.empty()) return;
    if (english_.empty()) {
      take_header(entry_.forms[0]);
    } else if (!is_passed_over_ && !has(entry_.forms, "")) {
      file_.entries[english_] = entry_;
    }
    english_.clear();
    entry_ = {};
    open_ = nullptr;
    is_passed_over_ = false;
  }

  PoFile file_;
  std::string english_, context_;
  PoEntry entry_;
  std::string* open_ = nullptr;  // what a further line of text adds to
  bool is_passed_over_ = false;
};

}  // namespace

const std::string* PoFile::find(std::string_view english, std::int64_t count) const {
  const auto found = entries.find(english);
  if (found == entries.end()) return nullptr;
  const Strings& forms = found->second.forms;
  return &forms[forms.size() == 1 ? 0
                                  : std::min(plural_form(plural_rule, count), forms.size() - 1)];
}

PoFile parse_po(std::string_view text, const std::string& name) {
  PoReader reader;
  int number = 0;
  try {
    for (const std::string& line : lines_of(without_byte_order_mark(text))) {
      ++number;
      reader.take_line(trim(line));
    }
    return reader.finish();
  } catch (const Error& error) {
    throw Error("{}:{}: {}", name, number, error.what());
  }
}

PoFile read_po(const fs::path& file) { return parse_po(read_file(file, max_po_bytes), file); }

std::string pot_text(const std::vector<std::pair<std::string, std::string>>& messages) {
  std::string text = R"(msgid ""
msgstr ""
"Project-Id-Version: gpulab\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"
)";
  for (const auto& [english, plural] : messages) {
    text += fmt::format("\nmsgid {}\n", dump(english));
    text += plural.empty()
                ? "msgstr \"\"\n"
                : fmt::format("msgid_plural {}\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", dump(plural));
  }
  return text;
}

}  // namespace gpulab
