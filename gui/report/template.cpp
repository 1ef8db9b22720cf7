#include "report/template.hpp"

#include "base/places.hpp"
#include "base/translation.hpp"
#include "config/yaml.hpp"
#include "report/sentences.hpp"

namespace gpulab {
namespace {

fs::path shipped_template(const std::string& name) {
  return share_folder() / "templates" / (name + ".yaml");
}

Section read_section(const Yaml& node) {
  node.allow_keys({"heading", "text", "show", "notes"}, msgid("a section"));
  Section section{
      node.require("heading", msgid("a section")).as_text("heading"), node.text_at("text"), {}, {}};
  // In the order of ReportPart.
  static const Strings parts = {"work",   "machine", "method",  "findings", "table",
                                "charts", "image",   "profile", "source",   "notes"};
  for (const auto& part : node.names_at("show")) {
    const std::string& name = part.as_choice(parts, msgid("a section cannot show"));
    section.show.push_back(static_cast<ReportPart>(std::ranges::find(parts, name) - parts.begin()));
  }
  for (const auto& heading : node.names_at("notes")) section.notes.push_back(heading.text);
  return section;
}

// A sentence may use only the values that the English one does.
void require_known_values(const Yaml& node, const std::string& english) {
  for (std::size_t open = node.text.find('{'); open != std::string::npos;
       open = node.text.find('{', open + 1)) {
    const std::string name = node.text.substr(open, node.text.find('}', open) + 1 - open);
    if (!mentions(english, name))
      node.fail("there is no value {} here. The English is: {}", name, english);
  }
}

void read_wording(const Yaml& root, ReportTemplate& form) {
  const auto map_at = [&](const char* key) {
    const Yaml* map = root.find(key);
    if (map && map->kind != Yaml::Kind::map) map->fail("this must be \"key: text\" lines.");
    return map ? *map : Yaml();
  };
  Strings keys;
  for (const auto& sentence : report_sentences()) keys.push_back(sentence.first);
  const Yaml sentences = map_at("sentences"), words = map_at("words");
  for (std::size_t i = 0; i < sentences.keys.size(); ++i) {
    const std::string& key = sentences.keys[i].as_choice(keys, msgid("a report has no sentence"));
    const Yaml& text = sentences.items[i];
    require_known_values(text, report_sentences().at(key));
    form.sentences[key] = text.kind == Yaml::Kind::null ? "" : trim(text.as_text(key));
  }
  GapValues replacements;
  for (std::size_t i = 0; i < words.keys.size(); ++i) {
    require_known_values(words.items[i], words.keys[i].text);
    replacements[words.keys[i].text] = words.items[i].as_text(words.keys[i].text);
  }
  form.words = Words(replacements);
}

std::vector<Section> read_sections(const Yaml& root) {
  std::vector<Section> sections;
  for (const Yaml* section : root.list_at("sections")) sections.push_back(read_section(*section));
  return sections;
}

// A language with no form of its own has the English one, translated.
std::vector<Section> usual_sections() {
  [[maybe_unused]] constexpr std::array headings = {
      msgid("Tasks"),   msgid("Results"), msgid("Profile"), msgid("Answers and notes"),
      msgid("Machine"), msgid("Method"),  msgid("Source")};
  for (const std::string& name : names_of_language()) {
    if (fs::exists(shipped_template(name))) return read_sections(read_yaml(shipped_template(name)));
  }
  std::vector<Section> sections = read_sections(read_yaml(shipped_template("en")));
  for (Section& section : sections) section.heading = tr(section.heading);
  return sections;
}

fs::path template_file(const std::string& name) {
  fs::path file = fs::is_regular_file(name) ? fs::path(name) : shipped_template(name);
  if (fs::exists(file)) return file;
  Strings shipped;
  for (const auto& each : list_folder(shipped_template("en").parent_path()))
    shipped.push_back(each.stem());
  throw Error("there is no template \"{}\". Name a file, or one of: {}.", name, join(shipped));
}

}  // namespace

std::string ReportTemplate::sentence(const std::string& key, const GapValues& values) const {
  const auto own = sentences.find(key);
  return own == sentences.end() ? tr(report_sentences().at(key), values)
                                : fill_in(own->second, values);
}

ReportTemplate read_template(const std::string& name) {
  ReportTemplate form{.language = replace_all(spoken_language(), "_", "-")};
  if (!name.empty()) {
    const fs::path file = template_file(name);
    const Yaml root = read_yaml(file);
    root.allow_keys({"language", "sections", "sentences", "words", "reference_doc"},
                    msgid("a template"));
    form.language = root.text_at("language", form.language);
    form.sections = read_sections(root);
    form.folder = file.parent_path();
    if (root.find("reference_doc"))
      form.reference_doc = form.folder / root.text_at("reference_doc");
    read_wording(root, form);
    if (root.find("sections")) return form;
  }
  const LanguageScope its_own(form.language);
  form.sections = usual_sections();
  return form;
}

}  // namespace gpulab
