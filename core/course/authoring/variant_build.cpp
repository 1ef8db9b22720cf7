#include "course/authoring/variant_build.hpp"

#include "check/diagnose/compiler_rules.hpp"
#include "config/yaml.hpp"
#include "toolchain/included_files.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

std::set<fs::path> sources_in(const fs::path& folder, const Lab& lab, const VariantSpec& variant) {
  std::vector<fs::path> sources = {variant_source(lab, variant)};
  for (const auto& other : variant.other_sources())
    sources.push_back(sources[0].parent_path() / other);
  std::set<fs::path> files;
  for (const auto& source : sources) {
    for (const auto& file : with_included_files(source)) {
      const fs::path name = file.lexically_relative(folder.lexically_normal());
      if (!has(name, "..")) files.insert(name);
    }
  }
  return files;
}

std::string errors_of_variant(const Lab& lab, const VariantSpec& variant, std::string messages) {
  for (const Signature& signature : lab.interface_of(variant).functions) {
    if (mentions(messages, fmt::format("undefined reference to `{}'", signature.function)))
      messages += fmt::format("The variant {} must define exactly this: {}\n", variant.name,
                              signature.text);
  }
  return messages;
}

VariantBuild try_to_build(const Lab& lab, const VariantSpec& variant, const Machine& machine) {
  const fs::path source = variant_source(lab, variant);
  if (!fs::exists(source)) {
    if (fs::exists(variant_binary(lab, variant))) return {};
    return {.obstacle = {.reason = "it is not part of this copy of the lab"}};
  }
  if (is_installed_as_written(lab, variant)) return {};
  Recipe recipe{.interface = lab.interface_of(variant),
                .spec = variant,
                .source = source,
                .purpose = Purpose::shipping,
                .machine = machine};
  Module module = build_module(recipe);
  const Obstacle obstacle = module.obstacle;
  if (obstacle && needs_gpu(variant.backend)) {
    recipe.machine = {};
    recipe.purpose = variant.backend == Backend::cuda ? Purpose::emulating : Purpose::checking;
    module = build_module(recipe);
  }
  if (!module.file.empty()) return {};
  if (module.obstacle || (obstacle && missing_from_emulator(module.messages)))
    return {.obstacle = obstacle};
  constexpr std::size_t longest_shown = 2000;
  return {.errors = errors_of_variant(lab, variant, module.messages.substr(0, longest_shown))};
}

std::map<fs::path, std::string> binary_files(const Lab& lab, const VariantSpec& variant) {
  const fs::path binary = variant_binary(lab, variant);
  const fs::path record = fs::path(binary).replace_extension(".json");
  if (fs::exists(binary)) return {{binary, read_file(binary)}, {record, read_file(record)}};
  if (!fs::exists(variant_source(lab, variant))) return {};
  const Module module = build_for_shipping(lab, variant, {});
  if (module.file.empty()) return {};
  return {{binary, read_file(module.file)},
          {record, record_of(module, variant_source_hash(lab, variant))}};
}

Strings baselines_of(const Lab& lab) {
  Strings names = {lab.variants.at(0).name};
  const Yaml config =
      fs::exists(lab.folder() / "config.yaml") ? read_yaml(lab.folder() / "config.yaml") : Yaml();
  if (const Yaml* own = config.find("baseline"))
    add_once(names, own->as_choice(names_of(lab.variants), lab.name + " has no variant"));
  return names;
}

}  // namespace gpulab
