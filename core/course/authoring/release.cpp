#include "course/authoring/release.hpp"

#include <set>

#include "check/collect/figures.hpp"
#include "config/lab_file.hpp"
#include "config/yaml.hpp"
#include "course/authoring/known_kinds.hpp"
#include "course/authoring/variant_build.hpp"
#include "course/workspace_lab.hpp"
#include "plugin/problem.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

using Paths = std::set<fs::path>;

// Relative to the variants' folder.
Paths sources_of(const Lab& lab, const VariantSpec& variant) {
  return sources_in(lab.folder() / "variants", lab, variant);
}

// Why the variant's source would give an answer away, or "".
std::string leak_of(const Lab& lab, const VariantSpec& variant, const std::vector<Task>& tasks) {
  const Paths own = sources_of(lab, variant);
  for (const auto& task : tasks) {
    if (task.solution == variant.name)
      return fmt::format("it is the solution of the task {}", task.name);
    for (const auto& file : sources_of(lab, task)) {
      if (own.contains(file))
        return fmt::format("{} is part of the solution of the task {}", file.string(), task.name);
    }
  }
  return "";
}

// lab.yaml's reader lets no other word through.
Form form_named(const std::string& word) {
  if (word == "source") return Form::source;
  return word == "binary" ? Form::binary : Form::none;
}

Form form_of(const Lab& lab, const VariantSpec& variant, const std::vector<Task>& tasks,
             const Forms& chosen, const Warn& warn) {
  const bool is_baseline = has(baselines_of(lab), variant.name),
             is_chosen = chosen.contains(variant.name);
  const bool has_source = fs::exists(variant_source(lab, variant));
  const std::string leak = leak_of(lab, variant, tasks);
  const Form usual = is_baseline && has_source && leak.empty() ? Form::source : Form::binary;
  const Form form = is_chosen ? chosen.at(variant.name) : usual;
  if (form == Form::source && !leak.empty())
    throw Error("{} cannot go as source: {}.", variant.name, leak);
  if (form == Form::source && !has_source)
    throw Error("{} cannot go as source: this copy of the lab has none.", variant.name);
  if (form == Form::none && is_baseline)
    throw Error("{} cannot be left out: it is the baseline of every speedup.", variant.name);
  const VariantBuild build = form == Form::none ? VariantBuild() : try_to_build(lab, variant, {});
  if (!build.errors.empty()) throw Error("{} does not compile:\n{}", variant.name, build.errors);
  if (build.obstacle && is_baseline)
    throw Error("{}, the baseline, cannot be built: {}", variant.name, build.obstacle.text());
  if (form != Form::binary || !binary_files(lab, variant).empty()) return form;
  const std::string why = fmt::format(
      "{} has no binary, since this machine could not build it; `gpulab doctor` says why.",
      variant.name);
  if (is_chosen || is_baseline) throw Error("{}", why);
  warn(why + " It is left out.");
  return Form::none;
}

// What editors and patches leave behind may be an earlier state of a solution.
bool is_leftover(const fs::path& file) {
  const std::string name = file.filename();
  return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') ||
         has(Strings{".orig", ".bak", ".rej", ".swp"}, file.extension());
}

// A solution's other files may be meant for students to have, so only its first is refused.
void look_for_copies(const Lab& lab, const std::vector<Task>& tasks, const fs::path& starter,
                     const Warn& warn) {
  const std::string text = read_file(starter), name = starter.lexically_relative(lab.folder());
  for (const Task& task : tasks) {
    for (const fs::path& file : sources_of(lab, task)) {
      if (read_file(lab.folder() / "variants" / file) != text) continue;
      if (file == fs::path(task.source).lexically_normal())
        throw Error("{} is a copy of the solution of the task {}.", name, task.name);
      return warn(
          fmt::format("{} is the same as the solution's {}, so students get that part of it.", name,
                      file.string()));
    }
  }
}

// Written anew, so that no comment gives anything away.
std::string public_lab_file(const Lab& lab) {
  Yaml root = read_yaml(lab.folder() / "lab.yaml");
  for (const char* key : {"hidden", "release"}) root.erase(key);
  for (std::size_t i = 0; i < root.keys.size(); ++i) {
    if (!same_name(root.keys[i].text, "tasks")) continue;
    for (Yaml& task : root.items[i].items) {
      for (const char* key : {"hidden", "mistakes", "points", "speed"}) task.erase(key);
      for (std::size_t k = 0; k < task.keys.size(); ++k) {
        if (!same_name(task.keys[k].text, "require")) continue;
        for (Yaml& requirement : task.items[k].items) requirement.erase("points");
      }
    }
  }
  return yaml_text(root);
}

// The data files that only grading uses.
Paths hidden_data(const LabPointer& lab, const std::vector<Task>& tasks) {
  Paths hidden, shown;
  const auto add = [&](const Json& params, Paths& to) {
    for (const auto& file : Problem(lab, params, lab->folder()).data_files())
      to.insert(fs::weakly_canonical(file));
  };
  add(Json::object(), shown);
  for (const auto& task : tasks) {
    for (const auto& test : task.cases) add(test.params, test.hidden ? hidden : shown);
    for (const auto& requirement : task.requirements) {
      for (const auto& size : requirement.sizes) add(size.params, shown);
    }
    if (!task.speed) continue;
    for (const auto& size : task.speed->sizes) add(size, hidden);
  }
  std::erase_if(hidden, [&](const fs::path& file) { return shown.contains(file); });
  return hidden;
}

}  // namespace

Bundle bundle_of(const LabPointer& lab, Forms chosen, const Warn& warn) {
  const LabFile lab_file = require_lab_file(lab);
  require_known_kinds(*lab);
  for (const auto& [name, form] : chosen) {
    if (!find_named(lab->variants, name))
      throw Error("{} has no variant \"{}\". It has: {}.", lab->name, name,
                  join(names_of(lab->variants)));
  }
  for (const auto& [name, word] : lab_file.release) chosen.try_emplace(name, form_named(word));

  Bundle bundle;
  const fs::path top = lab->name + "-lab", folder = lab->folder();
  const auto add = [&](const fs::path& file) {
    bundle.contents[top / lab->name / file.lexically_relative(folder)] = read_file(file);
  };
  for (const auto& variant : lab->variants) {
    const Form form = form_of(*lab, variant, lab_file.tasks, chosen, warn);
    bundle.forms[variant.name] = form;
    if (form == Form::source) {
      for (const auto& file : sources_of(*lab, variant)) add(folder / "variants" / file);
    }
    if (form != Form::binary) continue;
    for (auto& [file, bytes] : binary_files(*lab, variant))
      bundle.contents[top / lab->name / file.lexically_relative(folder)] = std::move(bytes);
  }
  const Paths hidden = hidden_data(lab, lab_file.tasks);
  for (const char* part :
       {"handout.md", "config.yaml", "starters", "data", "include", "translations"}) {
    if (fs::is_regular_file(folder / part)) add(folder / part);
    if (!fs::is_directory(folder / part)) continue;
    for (const auto& entry : fs::recursive_directory_iterator(folder / part)) {
      if (!entry.is_regular_file() || hidden.contains(fs::canonical(entry))) continue;
      if (std::string_view(part) == "starters") {
        if (is_leftover(entry)) continue;
        look_for_copies(*lab, lab_file.tasks, entry, warn);
      }
      add(entry);
    }
  }
  bundle.contents[top / lab->name / "lab.yaml"] = public_lab_file(*lab);
  if (std::string figures = reference_figures_text(lab, lab_file.tasks); !figures.empty())
    bundle.contents[top / lab->name / reference_figures_file] = std::move(figures);
  bundle.contents[top / (lab->name + ".so")] = read_file(lab->file);
  bundle.contents[top / "README.md"] = fmt::format(
      "{2} From the folder above this one, run:\n\n"
      "    gpulab start {0}\n    cd {1}\n    gpulab check\n\nThen read handout.md there.\n",
      top.string(), lab->name, bundle_greeting);
  return bundle;
}

}  // namespace gpulab
