#include "course/authoring/lab_texts.hpp"

#include "base/places.hpp"
#include "config/lab_file.hpp"
#include "config/yaml.hpp"
#include "course/comments.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {

Strings texts_of_lab(const LabPointer& lab) {
  Strings texts = {lab->title};
  std::vector<fs::path> configs = list_folder(share_folder() / "configs");
  configs.push_back(lab->folder() / "config.yaml");
  for (const fs::path& file : configs) {
    const Yaml config = fs::exists(file) ? read_yaml(file) : Yaml();
    if (config.text_at("lab") == lab->name) add_once(texts, config.text_at("title"));
  }
  for (const std::string& name : lab->settable())
    add_once(texts, find_named(lab->params, name)->help);
  for (const VariantSpec& variant : lab->variants) add_once(texts, variant.help);
  for (const Task& task : read_lab_file(lab).tasks) {
    add_once(texts, task.help);
    for (const std::string& hint : task.hints) add_once(texts, hint);
    for (const auto& [kind, hint] : task.finding_hints) add_once(texts, hint);
    for (const Requirement& requirement : task.requirements) add_once(texts, requirement.help);
  }
  for (const fs::path& starter : list_folder(lab->folder() / "starters")) {
    if (!fs::is_regular_file(starter) || !is_source(starter)) continue;
    for (const std::string& comment : comments_in(read_file(starter))) add_once(texts, comment);
  }
  std::erase(texts, "");
  return texts;
}

}  // namespace gpulab
