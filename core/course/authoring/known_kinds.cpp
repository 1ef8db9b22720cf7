#include "course/authoring/known_kinds.hpp"

#include "config/yaml.hpp"
#include "evidence/kinds.hpp"

namespace gpulab {
namespace {

void require_known_kind(const Yaml& node) {
  Strings kinds = {"no-case", "host-fallback"};  // release 1.0 had these too
  for (const Kind kind : all_kinds) kinds.push_back(name_of(kind));
  if (!has(kinds, lower(node.as_text("a kind"))))
    node.fail(
        "there is no kind of finding \"{}\". The manual's page on checking lists them, and "
        "`gpulab check --json` gives each finding's.",
        node.text);
}

void require_known_hints(const Yaml& settings) {
  if (const Yaml* hints = settings.find("finding_hints"))
    std::ranges::for_each(hints->keys, require_known_kind);
}

}  // namespace

void require_known_kinds(const Lab& lab) {
  const Yaml root = read_yaml(lab.folder() / "lab.yaml");
  require_known_hints(root);
  for (const Yaml& task : root.require("tasks", "lab.yaml").items) {
    require_known_hints(task);
    if (const Yaml* mistakes = task.find("mistakes"))
      std::ranges::for_each(mistakes->items, require_known_kind);
  }
}

}  // namespace gpulab
