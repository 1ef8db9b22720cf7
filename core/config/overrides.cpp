#include "config/overrides.hpp"

namespace gpulab {
namespace {

Yaml& slot_for(Yaml& map, const Yaml& key) {
  if (map.kind != Yaml::Kind::map) map = {.kind = Yaml::Kind::map, .source = key.source};
  for (std::size_t i = 0; i < map.keys.size(); ++i) {
    if (same_name(map.keys[i].text, key.text)) return map.items[i];
  }
  map.keys.push_back(key);
  return map.items.emplace_back();
}

}  // namespace

void apply_override(Yaml& config, const std::string& setting, const Strings& top_keys) {
  const std::size_t equals = setting.find('=');
  Strings path = split(setting.substr(0, equals), ".");
  if (equals == std::string::npos || path.empty())
    throw Error("--set {}: write KEY=VALUE, as in n=1e6 or timing.max_seconds=5", setting);
  const YamlSource source{
      .name = "--set " + setting, .text = setting.substr(equals + 1), .from_file = false};
  const auto scalar = [&](const std::string& text) {
    return Yaml{.kind = Yaml::Kind::scalar,
                .text = text,
                .source = std::make_shared<const YamlSource>(source)};
  };
  const bool top = std::ranges::any_of(
      top_keys, [&](const std::string& key) { return same_name(key, path[0]); });
  if (!top && path.size() == 1) {
    const bool of_timing = same_name(path[0], "precision") || same_name(path[0], "max_seconds");
    path.insert(path.begin(), of_timing ? "timing" : "params");
  }

  // What the command line sets wins over what single points set.
  for (std::size_t i = 0; i < config.keys.size(); ++i) {
    if (!same_name(config.keys[i].text, "points") || same_name(path[0], "timing")) continue;
    config.items[i].erase(path.back());
    for (auto& point : config.items[i].items) point.erase(path.back());
  }
  Yaml* slot = &config;
  for (const auto& key : path) slot = &slot_for(*slot, scalar(key));
  // A title may hold # or :, so it is not parsed.
  *slot = same_name(path[0], "title") ? scalar(source.text) : parse_yaml(source);
}

}  // namespace gpulab
