#include "config/lab_file.hpp"

#include "base/units.hpp"
#include "config/cases.hpp"
#include "config/numbers.hpp"
#include "config/sweep.hpp"
#include "plugin/problem.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_speed_sizes = 20, max_requirement_sizes = 5;

void require_defined_by(const Yaml& node, const std::string& variant, const Lab& lab,
                        const Json& params) {
  const std::string function = function_of(lab, params);
  if (!has(find_named(lab.variants, variant)->functions, function))
    node.fail("the variant {} does not define {}.", variant, function);
}

double read_amount(const Yaml& node, const char* what,
                   double (*parse)(const std::string&) = parse_real) {
  const double amount = read_number(node, what, parse);
  if (amount < 0 || amount > 1e6)
    node.fail("{} = {} is out of range. It must be from 0 to 1,000,000.", what, node.text);
  return amount;
}

// One number, or one for each named group of cases.
std::map<std::string, double> read_points(const Yaml& node, const Task& task) {
  if (node.kind != Yaml::Kind::map) return {{"", read_amount(node, "points")}};
  Strings groups;
  for (const auto& test : task.cases) add_once(groups, test.group);
  std::map<std::string, double> points;
  for (std::size_t i = 0; i < node.keys.size(); ++i)
    points[node.keys[i].as_choice(groups, task.name + " has no group of cases")] =
        read_amount(node.items[i], "points");
  return points;
}

SpeedGoal read_speed(const Yaml& node, const LabPointer& lab, const Task& task) {
  node.allow_keys({"points", "against", "params", "metric", "full", "zero"}, "speed");
  SpeedGoal speed{read_amount(node.require("points", "speed"), "points"), task.solution};
  if (const Yaml* against = node.find("against"))
    speed.against = against->as_choice(names_of(lab->variants), lab->name + " has no variant");
  if (const Yaml* metric = node.find("metric"))
    speed.metric = metric->as_choice({"total", "kernel"}, "there is no metric");
  if (speed.metric == "kernel" &&
      !(needs_gpu(task.backend) && needs_gpu(find_named(lab->variants, speed.against)->backend)))
    node.find("metric")->fail("only GPU code has a kernel time.");
  if (const Yaml* full = node.find("full")) speed.full = read_amount(*full, "full", parse_ratio);
  if (const Yaml* zero = node.find("zero")) speed.zero = read_amount(*zero, "zero", parse_ratio);
  if (speed.zero > speed.full) node.fail("\"zero\" must not be over \"full\".");
  if (const Yaml* params = node.find("params")) {
    std::vector<TestCase> cases;
    add_cases(*params, "", lab, task, cases);
    if (cases.size() > max_speed_sizes)
      params->fail("speed is measured at up to {} settings, and this is {}.", max_speed_sizes,
                   cases.size());
    for (const auto& size : cases) add_once(speed.sizes, size.shown);
  }
  if (speed.sizes.empty() && lab->has_several_functions()) {
    for (const auto& function : task.functions) speed.sizes.push_back({{function_param, function}});
  }
  if (speed.sizes.empty()) speed.sizes.push_back(Json::object());
  for (const Json& size : speed.sizes) require_defined_by(node, speed.against, *lab, size);
  return speed;
}

Requirement read_requirement(const Yaml& name, const Yaml& node, const LabPointer& lab,
                             const Task& task) {
  if (safe_name(name.text) != name.text)
    name.fail("a requirement's name may hold only letters, digits, _ and -.");
  Strings keys = {"params", "points", "help"};
  for (const Measure& measure : all_measures()) keys.push_back(name_of(measure));
  if (has(keys, name.text) && !(node.kind == Yaml::Kind::map && node.find(name.text)))
    name.fail("each requirement needs a name, as in require: {{NAME: {{{}: ...}}}}.", name.text);
  node.allow_keys(keys, "a requirement");
  Requirement requirement{.name = name.text,
                          .help = trim(node.text_at("help")),
                          .conditions = read_conditions(node, *lab, task.backend)};
  if (const Yaml* points = node.find("points")) requirement.points = read_amount(*points, "points");
  const Yaml* params = node.find("params");
  if (params) add_cases(*params, "", lab, task, requirement.sizes);
  if (requirement.sizes.size() > max_requirement_sizes)
    node.fail("a requirement is tried at up to {} settings, and this is {}.", max_requirement_sizes,
              requirement.sizes.size());
  if (requirement.sizes.empty()) requirement.sizes = {largest_shown_case(task, lab)};
  const std::string function = function_of(*lab, requirement.sizes[0].params);
  for (const TestCase& size : requirement.sizes) {
    if (task.functions.size() > 1 && (!params || function_of(*lab, size.params) != function))
      node.fail("a requirement is about one function. Name it in its params, as in {}: {}.",
                function_param, task.functions[0]);
  }
  for (const Condition& condition : requirement.conditions) {
    if (!condition.of.empty())
      require_defined_by(node, condition.of, *lab, requirement.sizes[0].params);
  }
  return requirement;
}

std::map<std::string, std::string> read_texts(const Yaml& node, const char* what,
                                              const char* form) {
  if (node.kind != Yaml::Kind::map) node.fail("{} must be \"{}\" lines.", what, form);
  std::map<std::string, std::string> texts;
  for (std::size_t i = 0; i < node.keys.size(); ++i)
    texts[node.keys[i].text] = trim(node.items[i].as_text(what));
  return texts;
}

// What the file sets for all tasks, and a task may set again.
void read_shared_keys(const Yaml& node, const LabPointer& lab, Task& task) {
  for (const bool hidden : {false, true}) {
    const Yaml* cases = node.find(hidden ? "hidden" : "cases");
    if (!cases) continue;
    std::erase_if(task.cases, [&](const TestCase& test) { return test.hidden == hidden; });
    for (auto& test : read_cases(*cases, lab, task))
      task.cases.emplace_back(std::move(test)).hidden = hidden;
  }
  if (const Yaml* classic = node.find("classic")) task.classic = read_cases(*classic, lab, task);
  if (const Yaml* timeout = node.find("timeout")) {
    task.timeout = read_number(*timeout, "timeout", parse_seconds);
    if (task.timeout <= 0) timeout->fail("timeout must be over 0.");
  }
  if (const Yaml* hints = node.find("finding_hints")) {
    for (const auto& [kind, hint] : read_texts(*hints, "finding_hints", "kind: text"))
      task.finding_hints[lower(kind)] = hint;
  }
}

// Its starter says so, or else its solution.
bool is_handed_out_in_c(const Lab& lab, const Task& task) {
  const auto has_starter = [&](const char* extension) {
    return fs::exists(lab.folder() / "starters" / (task.name + extension));
  };
  return !has_starter(".cpp") && (has_starter(".c") || task.source.ends_with(".c"));
}

Task read_task(const Yaml& name, const Yaml& node, const LabPointer& lab, Task task) {
  if (safe_name(name.text) != name.text)
    name.fail("a task's name may hold only letters, digits, _ and -.");
  if (node.kind != Yaml::Kind::null)
    node.allow_keys(
        {"help", "solution", "function", "forbid", "links", "hints", "finding_hints", "cases",
         "hidden", "classic", "timeout", "points", "speed", "require", "mistakes"},
        "a task");
  const Yaml& solution = node.find("solution") ? *node.find("solution") : name;
  task.solution =
      solution.as_choice(names_of(lab->variants),
                         fmt::format("a task needs a solution, and {} has no variant", lab->name));
  static_cast<VariantSpec&>(task) = *find_named(lab->variants, task.solution);
  task.name = name.text;
  task.is_in_c = is_handed_out_in_c(*lab, task);
  if (const Yaml* function = node.find("function"))
    task.functions = {function->as_choice(task.functions, task.solution + " defines no function")};
  if (has(task.other_sources(), task.file_name()))
    name.fail("{} is a further source of {}, so it cannot be this task's own file.",
              task.file_name(), task.solution);
  if (const Yaml* help = node.find("help")) task.help = trim(help->as_text("help"));
  for (const auto& [key, list] : {std::pair{"forbid", &task.forbid}, {"links", &task.libraries}}) {
    for (const auto& library : node.names_at(key)) add_once(*list, library.text);
  }
  for (const Yaml* hint : node.list_at("hints"))
    task.hints.push_back(trim(hint->as_text("a hint")));
  read_shared_keys(node, lab, task);
  keep_own_cases(name, *lab, task);
  task.points = node.find("points") ? read_points(*node.find("points"), task)
                                    : std::map<std::string, double>{{"", 10}};
  if (const Yaml* speed = node.find("speed")) task.speed = read_speed(*speed, lab, task);
  if (const Yaml* required = node.find("require")) {
    if (required->kind != Yaml::Kind::map)
      required->fail("require must be a map from each requirement's name to its settings.");
    for (std::size_t i = 0; i < required->keys.size(); ++i)
      task.requirements.push_back(
          read_requirement(required->keys[i], required->items[i], lab, task));
  }
  if (const Yaml* mistakes = node.find("mistakes"))
    task.mistakes = read_texts(*mistakes, "mistakes", "file: kind");
  return task;
}

}  // namespace

TestCase largest_shown_case(const Task& task, const LabPointer& lab) {
  return std::ranges::max(task.cases, {}, [&](const TestCase& test) {
    return test.hidden ? -1 : Problem(lab, test.params, lab->folder()).total_bytes();
  });
}

const Task* task_by_file_name(const std::vector<Task>& tasks, const fs::path& file) {
  std::vector<const Task*> alike;
  for (const auto& task : tasks) {
    const fs::path name = task.file_name_for(file);
    if (name == file.filename()) return &task;
    if (name.extension() == file.extension()) alike.push_back(&task);
  }
  return alike.size() == 1 ? alike[0] : nullptr;
}

LabFile read_lab_file(const LabPointer& lab) {
  const fs::path file = lab->folder() / "lab.yaml";
  if (!fs::exists(file)) return {};
  const Yaml root = read_yaml(file);
  root.allow_keys({"tasks", "cases", "hidden", "classic", "timeout", "finding_hints", "release"},
                  "lab.yaml");
  Task defaults;
  defaults.functions = names_of(lab->functions);
  defaults.classic = default_cases(lab);
  read_shared_keys(root, lab, defaults);
  const Yaml& tasks = root.require("tasks", "lab.yaml");
  if (tasks.kind != Yaml::Kind::map)
    tasks.fail("tasks must be a map from each task's name to its settings.");
  LabFile lab_file;
  for (std::size_t i = 0; i < tasks.keys.size(); ++i)
    lab_file.tasks.push_back(read_task(tasks.keys[i], tasks.items[i], lab, defaults));
  if (const Yaml* release = root.find("release")) {
    if (release->kind != Yaml::Kind::map)
      release->fail("release must be \"variant: source, binary or none\" lines.");
    for (std::size_t i = 0; i < release->keys.size(); ++i) {
      lab_file.release[release->keys[i].as_choice(names_of(lab->variants),
                                                  lab->name + " has no variant")] =
          release->items[i].as_choice({"source", "binary", "none"},
                                      "a variant cannot be released as");
    }
  }
  return lab_file;
}

LabFile require_lab_file(const LabPointer& lab) {
  LabFile lab_file = read_lab_file(lab);
  if (lab_file.tasks.empty())
    throw Error("{} has no tasks: its lab.yaml is missing, or lists none.", lab->name);
  return lab_file;
}

}  // namespace gpulab
