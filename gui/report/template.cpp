#include "report/template.hpp"

#include "base/places.hpp"
#include "config/yaml.hpp"

namespace gpulab {
namespace {

fs::path shipped_template(const std::string& name) {
  return share_folder() / "templates" / (name + ".yaml");
}

Section read_section(const Yaml& node) {
  node.allow_keys({"heading", "text", "show", "notes"}, "a section");
  Section section{
      node.require("heading", "a section").as_text("heading"), node.text_at("text"), {}, {}};
  for (const auto& part : node.names_at("show")) {
    section.show.push_back(part.as_choice(
        {"machine", "method", "findings", "table", "charts", "image", "profile", "source", "notes"},
        "a section cannot show"));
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

void apply_file(const fs::path& file, ReportTemplate& form) {
  const Yaml root = read_yaml(file);
  root.allow_keys({"language", "sections", "sentences", "words"}, "a template");
  const bool is_base = form.sentences.empty();
  form.folder = file.parent_path();
  if (const Yaml* language = root.find("language")) form.language = language->as_text("language");
  if (const Yaml* sections = root.find("sections")) {
    form.sections.clear();
    for (const Yaml* section : sections->as_list()) form.sections.push_back(read_section(*section));
  }
  Strings keys;
  for (const auto& sentence : form.sentences) keys.push_back(sentence.first);
  const Yaml none, *sentences = root.find("sentences") ? root.find("sentences") : &none,
                   *words = root.find("words") ? root.find("words") : &none;
  for (const Yaml* map : {sentences, words}) {
    if (map != &none && map->kind != Yaml::Kind::map)
      map->fail("this must be \"key: text\" lines.");
  }
  for (std::size_t i = 0; i < sentences->keys.size(); ++i) {
    std::string& sentence =
        form.sentences[is_base ? sentences->keys[i].text
                               : sentences->keys[i].as_choice(keys, "a report has no sentence")];
    if (!is_base) require_known_values(sentences->items[i], sentence);
    sentence = sentences->items[i].kind == Yaml::Kind::null
                   ? ""
                   : trim(sentences->items[i].as_text("a sentence"));
  }
  std::map<std::string, std::string> replacements;
  for (std::size_t i = 0; i < words->keys.size(); ++i) {
    require_known_values(words->items[i], words->keys[i].text);
    replacements[words->keys[i].text] = words->items[i].as_text("a word");
  }
  form.words = Words(replacements);
}

}  // namespace

ReportTemplate read_template(const std::string& name) {
  const fs::path file = fs::is_regular_file(name) ? fs::path(name) : shipped_template(name);
  if (!fs::exists(file)) {
    Strings shipped;
    for (const auto& each : list_folder(shipped_template("en").parent_path()))
      shipped.push_back(each.stem());
    throw Error("there is no template \"{}\". Name a file, or one of: {}.", name, join(shipped));
  }
  ReportTemplate form;
  apply_file(shipped_template("en"), form);
  apply_file(file, form);
  return form;
}

}  // namespace gpulab
