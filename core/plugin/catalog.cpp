#include "plugin/catalog.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"

namespace gpulab {

std::vector<fs::path> plugins_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const char* below : {"", "lib/gpulab", "build/lib/gpulab"})
    append(files, list_folder(folder / below));
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".so"; });
  return files;
}

Catalog::Catalog(Warn warn, std::vector<fs::path> first) : warn_(std::move(warn)) {
  std::vector<fs::path> places = std::move(first);
  for (const auto& place : split(environment("GPULAB_PATH").value_or(""), ":"))
    places.emplace_back(place);
  places.push_back(install_prefix() / "bin");
  places.push_back(install_prefix() / "lib/gpulab");
  if (const auto home = environment("HOME"))
    places.push_back(fs::path(*home) / ".local/lib/gpulab");
  for (const auto& place : places) {
    std::error_code unreadable;
    if (fs::is_regular_file(place, unreadable)) add_once(files_, place);
    for (const auto& file : plugins_in(place)) add_once(files_, file);
  }
}

fs::path Catalog::folder_of(const std::string& name) const {
  const auto found =
      std::ranges::find_if(files_, [&](const fs::path& file) { return file.stem() == name; });
  return found == files_.end() ? fs::path() : found->parent_path() / name;
}

fs::path folder_of_lab_for(const fs::path& workspace, const std::string& lab) {
  const fs::path of_bundle = workspace / bundle_in_workspace / safe_name(lab);
  return !lab.empty() && fs::exists(of_bundle) ? of_bundle : Catalog(ignore_warning).folder_of(lab);
}

void Catalog::load(const fs::path& file) {
  if (has(tried_, file)) return;
  tried_.push_back(file);
  try {
    auto lab = load_plugin(file);
    if (std::ranges::none_of(labs_,
                             [&](const LabPointer& other) { return other->name == lab->name; }))
      labs_.push_back(std::move(lab));
  } catch (const Error& error) {
    warn_(translatable("passing over {}", error.what()));
  }
}

const std::vector<LabPointer>& Catalog::all() {
  for (const auto& file : files_) load(file);
  std::ranges::stable_sort(
      labs_, {}, [](const LabPointer& lab) { return std::pair{lab->order <= 0, lab->order}; });
  return labs_;
}

LabPointer Catalog::try_find(const std::string& name) {
  // Plugins are named after their labs as a rule, so the others need not be loaded.
  for (const bool by_file_name : {true, false}) {
    for (const auto& file : files_) {
      if (!by_file_name || lower(file.stem().string()) == lower(name)) load(file);
      for (const auto& lab : labs_) {
        if (lower(lab->name) == lower(name)) return lab;
      }
    }
  }
  return nullptr;
}

LabPointer Catalog::find(const std::string& name) {
  if (auto lab = try_find(name)) return lab;
  Strings names;
  for (const auto& lab : all()) names.push_back(lab->name);
  if (names.empty())
    throw Error(
        "there is no lab \"{}\", and no plugin was found. Name their folder in GPULAB_PATH.", name);
  throw Error("there is no lab \"{}\". The labs are: {}.", name, join(names));
}

}  // namespace gpulab
