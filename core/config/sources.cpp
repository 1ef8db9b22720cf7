#include "config/sources.hpp"

#include <charconv>

#include "base/files_root.hpp"
#include "base/translation.hpp"
#include "config/lab_file.hpp"

namespace gpulab {
namespace {

const Task& task_of(const Yaml& node, const Yaml& file, const std::vector<Task>& tasks,
                    const std::string& lab) {
  if (const Yaml* named = node.find("task"))
    return *find_named(tasks,
                       named->as_choice(names_of(tasks), translatable("{} has no task", lab)));
  const Task* task = task_by_file_name(tasks, file.text);
  if (!task) {
    file.fail("say which task {0} solves: {{file: {0}, task: NAME}}. {1} has: {2}.", file.text, lab,
              tasks.empty() ? "none" : join(names_of(tasks)));
  }
  return *task;
}

Json macro_value(const Yaml& node) {
  const std::string& text = node.kind == Yaml::Kind::null ? "1" : node.as_text(msgid("a define"));
  if (text.find_first_of("\r\n") != std::string::npos || text.ends_with('\\'))
    node.fail("a define must fit on one line.");
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && std::to_string(number) == text ? Json(number) : Json(text);
}

Axes read_defines(const Yaml& node, const Lab& lab) {
  if (node.kind != Yaml::Kind::map) node.fail("defines must look like {{BLOCK: [128, 256]}}.");
  Axes axes;
  for (std::size_t i = 0; i < node.keys.size(); ++i) {
    const Yaml &key = node.keys[i], &values = node.items[i];
    if (key.text.empty() || safe_name(key.text) != key.text ||
        key.text.find_first_of(".-") != std::string::npos || std::isdigit(key.text[0])) {
      key.fail("\"{}\" cannot be the name of a macro.", key.text);
    }
    if (find_named(lab.params, key.text) || key.text == "threads" || key.text == "gpus") {
      key.fail("{} is a parameter. Give the macro another name, in capitals.", key.text);
    }
    Axis& axis = axes.emplace_back(Axis{.name = key.text, .written = &values});
    if (values.kind == Yaml::Kind::map) {
      axis.values = read_values(values, whole_number(key.text, -1e15, 1e15));
    } else {
      for (const Yaml* value : values.as_list()) axis.values.push_back(macro_value(*value));
    }
    if (axis.values.empty()) values.fail("the list for {} is empty.", key.text);
  }
  return axes;
}

}  // namespace

std::vector<Source> read_sources(const Yaml& node, const LabPointer& lab, const fs::path& base) {
  const std::vector<Task> tasks = read_lab_file(lab).tasks;
  std::vector<Source> sources;
  for (const Yaml* item : node.as_list()) {
    if (item->kind != Yaml::Kind::scalar)
      item->allow_keys({"file", "task", "label", "defines"}, msgid("a source"));
    const Yaml& file =
        item->kind == Yaml::Kind::scalar ? *item : item->require("file", msgid("a source"));
    const fs::path path = path_from(base, file.as_text("file"));
    if (!fs::is_regular_file(path)) file.fail("there is no file {}.", path.string());
    const Task& task = task_of(*item, file, tasks, lab->name);
    const std::string label = item->text_at("label", path.stem());

    Source source{.entry = {task},
                  .described = {{"file", file.text}, {"task", task.name}, {"label", label}}};
    if (const Yaml* defines = item->find("defines")) source.defines = read_defines(*defines, *lab);
    source.entry.file = path;
    source.entry.task = task.name;
    source.entry.name = "my/" + label;
    source.entry.help = file.text;
    for (const auto& axis : source.defines) {
      source.entry.defines.push_back(axis.name);
      source.described["defines"][axis.name] = axis.values;
    }
    if (std::ranges::any_of(
            sources, [&](const Source& other) { return other.entry.name == source.entry.name; })) {
      item->fail("two sources are named {}. Give one a label.", source.entry.name);
    }
    sources.push_back(std::move(source));
  }
  return sources;
}

}  // namespace gpulab
