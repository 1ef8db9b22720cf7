#include "course/named_plan.hpp"

#include "base/places.hpp"
#include "config/workspace_config.hpp"
#include "course/open_lab.hpp"

namespace gpulab {
namespace {

// The lab's own config, or else its defaults.
Plan plan_of_lab(const Lab& lab, Strings settings, const Warn& warn) {
  settings.push_back("plugin=" + dump(fs::absolute(lab.file)));
  const fs::path own = lab.folder() / "config.yaml";
  if (fs::exists(own)) return read_plan(own, settings, warn);
  const YamlSource defaults{.name = lab.name, .text = "lab: " + lab.name, .from_file = false};
  return make_plan(parse_yaml(defaults), {}, settings, warn);
}

// Also where there is no such file, so that the error is about a file and not about a lab.
bool names_a_file(const std::string& name) {
  if (fs::exists(name) && !fs::is_directory(name)) return true;
  return safe_name(name) != name || fs::path(name).has_extension();
}

}  // namespace

Plan plan_named(const std::string& name, const Strings& settings, const Warn& warn) {
  if (name == "-") {
    const YamlSource piped{.name = "config", .text = read_file("/dev/stdin", max_yaml_bytes)};
    return make_plan(parse_yaml(piped), {}, settings, warn);
  }
  if (fs::is_directory(name)) {
    if (is_workspace(name)) return read_plan(workspace_config(name), settings, warn);
    if (is_lab_source(name) || !plugins_in(name).empty())
      return plan_of_lab(*open_lab(name, warn), settings, warn);
  }
  if (name == ".")
    throw Error(
        "name a config or a lab, as in `gpulab run vecadd`, or run this in a workspace, which has "
        "a run.yaml");
  if (names_a_file(name)) return read_plan(name, settings, warn);
  const fs::path shipped = share_folder() / "configs" / (name + ".yaml");
  if (fs::exists(shipped)) return read_plan(shipped, settings, warn);
  return plan_of_lab(*Catalog(warn).find(name), settings, warn);
}

}  // namespace gpulab
