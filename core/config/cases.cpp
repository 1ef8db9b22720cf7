#include "config/cases.hpp"

#include "base/units.hpp"
#include "config/sweep.hpp"
#include "plugin/problem.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_cases = 1000;

// A case that names no function is one for each of the task's.
Axes axes_of_cases(const Yaml& node, const Lab& lab, const Task& task) {
  Axes axes = read_axes(node, lab);
  if (!lab.has_several_functions()) return axes;
  if (const Axis* named = find_named(axes, function_param)) {
    for (const std::string function : named->values) {
      if (!has(task.functions, function))
        named->written->fail("the task {} does not define {}.", task.name, function);
    }
  }
  return with_functions(std::move(axes), lab, task.functions, node);
}

}  // namespace

void add_cases(const Yaml& points, const std::string& group, const LabPointer& lab,
               const Task& task, std::vector<TestCase>& cases) {
  for (const Yaml* node : points.as_list()) {
    for (const auto& point : cross(axes_of_cases(*node, *lab, task))) {
      if (cases.size() == max_cases) node->fail("a task may have at most {} cases.", max_cases);
      cases.push_back({.params = complete_problem(*lab, point), .shown = point, .group = group});
      try {
        Problem(lab, cases.back().params, lab->folder());
      } catch (const Error& refusal) {
        node->fail("{} cannot run with {}: {}", lab->name, format_params(point), refusal.what());
      }
    }
  }
}

std::vector<TestCase> read_cases(const Yaml& node, const LabPointer& lab, const Task& task) {
  std::vector<TestCase> cases;
  const auto names_a_param = [&](const Yaml& key) {
    return find_named(lab->params, key.text) != nullptr;
  };
  const bool grouped =
      node.kind == Yaml::Kind::map && !std::ranges::all_of(node.keys, names_a_param);
  if (!grouped) add_cases(node, "all", lab, task, cases);
  for (std::size_t i = 0; grouped && i < node.keys.size(); ++i)
    add_cases(node.items[i], node.keys[i].text, lab, task, cases);
  if (cases.empty()) node.fail("there must be at least one case.");
  return cases;
}

std::vector<TestCase> default_cases(const LabPointer& lab) {
  std::vector<TestCase> cases;
  try {
    for (const FunctionSpec& function : lab->functions) {
      const Json named = {{function_param, function.name}};
      const Json params =
          complete_problem(*lab, lab->has_several_functions() ? named : Json::object());
      const Problem tried(lab, params, lab->folder());
      cases.push_back({.params = params, .shown = params, .group = ""});
    }
  } catch (const Error&) {
    return {};
  }
  return cases;
}

void keep_own_cases(const Yaml& name, const Lab& lab, Task& task) {
  for (auto* cases : {&task.cases, &task.classic}) {
    std::erase_if(*cases, [&](const TestCase& test) {
      return !has(task.functions, function_of(lab, test.params));
    });
  }
  for (const std::string& function : task.functions) {
    const auto is_shown_for_it = [&](const TestCase& test) {
      return !test.hidden && function_of(lab, test.params) == function;
    };
    if (std::ranges::none_of(task.cases, is_shown_for_it))
      name.fail("the task {} has no cases{}. Add \"cases\" to it, or to the file.", task.name,
                lab.has_several_functions() ? " for " + function : "");
  }
  if (!lab.has_several_functions() || task.functions.size() > 1) return;
  for (TestCase& test : task.cases) test.shown.erase(function_param);  // it goes without saying
}

}  // namespace gpulab
