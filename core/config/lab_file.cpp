#include "config/lab_file.hpp"

#include "base/units.hpp"
#include "config/numbers.hpp"
#include "config/sweep.hpp"
#include "plugin/problem.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_cases = 1000;

void add_cases(const Yaml& points, const std::string& group, const LabPointer& lab, std::vector<TestCase>& cases) {
  for (const Yaml* node : points.as_list()) {
    for (const auto& point : cross(read_axes(*node, *lab))) {
      if (cases.size() == max_cases) node->fail("a task may have at most {} cases.", max_cases);
      cases.push_back({complete_problem(*lab, point), point, group});
      try {
        Problem(lab, cases.back().params, lab->folder());
      } catch (const Error& refusal) {
        node->fail("{} cannot run with {}: {}", lab->name, format_params(point), refusal.what());
      }
    }
  }
}

// A list of points, or named groups of them.
std::vector<TestCase> read_cases(const Yaml& node, const LabPointer& lab) {
  std::vector<TestCase> cases;
  const auto names_a_param = [&](const Yaml& key) { return find_named(lab->params, key.text) != nullptr; };
  const bool grouped = node.kind == Yaml::Kind::map && !std::ranges::all_of(node.keys, names_a_param);
  if (!grouped) add_cases(node, "all", lab, cases);
  for (std::size_t i = 0; grouped && i < node.keys.size(); ++i) add_cases(node.items[i], node.keys[i].text, lab, cases);
  if (cases.empty()) node.fail("there must be at least one case.");
  return cases;
}

// What the file sets for all tasks, and a task may set again.
void read_shared_keys(const Yaml& node, const LabPointer& lab, Task& task) {
  if (const Yaml* cases = node.find("cases")) task.cases = read_cases(*cases, lab);
  if (const Yaml* timeout = node.find("timeout")) {
    task.timeout = read_number(*timeout, "timeout", parse_seconds);
    if (task.timeout <= 0) timeout->fail("timeout must be over 0.");
  }
  if (const Yaml* hints = node.find("finding_hints")) {
    if (hints->kind != Yaml::Kind::map) hints->fail("finding_hints must be \"kind: text\" lines.");
    for (std::size_t i = 0; i < hints->keys.size(); ++i)
      task.finding_hints[lower(hints->keys[i].text)] = trim(hints->items[i].as_text("a hint"));
  }
}

Task read_task(const Yaml& name, const Yaml& node, const LabPointer& lab, Task task) {
  if (safe_name(name.text) != name.text) name.fail("a task's name may hold only letters, digits, _ and -.");
  if (node.kind != Yaml::Kind::null)
    node.allow_keys({"help", "solution", "forbid", "links", "hints", "finding_hints", "cases", "timeout"}, "a task");
  const Yaml& solution = node.find("solution") ? *node.find("solution") : name;
  task.solution =
      solution.as_choice(names_of(lab->variants), fmt::format("a task needs a solution, and {} has no variant", lab->name));
  static_cast<VariantSpec&>(task) = *find_named(lab->variants, task.solution);
  task.name = name.text;
  if (const Yaml* help = node.find("help")) task.help = trim(help->as_text("help"));
  for (const auto& [key, list] : {std::pair{"forbid", &task.forbid}, {"links", &task.libraries}}) {
    for (const auto& library : node.find(key) ? node.find(key)->as_names(key) : std::vector<Yaml>())
      add_once(*list, library.text);
  }
  for (const Yaml* hint : node.find("hints") ? node.find("hints")->as_list() : std::vector<const Yaml*>()) {
    task.hints.push_back(trim(hint->as_text("a hint")));
  }
  read_shared_keys(node, lab, task);
  if (task.cases.empty()) name.fail("the task {} has no cases. Add \"cases\" to it, or to the file.", task.name);
  return task;
}

}  // namespace

LabFile read_lab_file(const LabPointer& lab) {
  const fs::path file = lab->folder() / "lab.yaml";
  if (!fs::exists(file)) return {};
  const Yaml root = read_yaml(file);
  root.allow_keys({"tasks", "cases", "timeout", "finding_hints"}, "lab.yaml");
  Task defaults;
  read_shared_keys(root, lab, defaults);
  const Yaml& tasks = root.require("tasks", "lab.yaml");
  if (tasks.kind != Yaml::Kind::map) tasks.fail("tasks must be a map from each task's name to its settings.");
  LabFile lab_file;
  for (std::size_t i = 0; i < tasks.keys.size(); ++i)
    lab_file.tasks.push_back(read_task(tasks.keys[i], tasks.items[i], lab, defaults));
  return lab_file;
}

}  // namespace gpulab
