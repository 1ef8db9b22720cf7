#include "base/units.hpp"
#include "cli/commands.hpp"
#include "config/lab_file.hpp"
#include "course/open_lab.hpp"
#include "plugin/catalog.hpp"
#include "results/table.hpp"

namespace gpulab {
namespace {

struct ListOptions {
  std::string lab;
  bool json = false;
};

Json param_json(const ParamSpec& param) {
  Json json = {
      {"name", param.name}, {"type", name_of(param.type)},   {"default", param.fallback},
      {"help", param.help}, {"valid", param.valid_values()}, {"knob", param.use == ParamUse::knob}};
  if (!param.follows.empty()) json["follows"] = param.follows;
  if (param.type == ParamType::choice) json["choices"] = param.choices;
  if (param.fallback.is_number())
    json.update({{"low", param.low},
                 {"high", param.high},
                 {"multiple_of", std::max<std::int64_t>(1, param.multiple_of)}});
  return json;
}

Json variant_json(const VariantSpec& variant) {
  return {{"name", variant.name},
          {"backend", name_of(variant.backend)},
          {"buffers", name_of(variant.memory)},
          {"many_gpus", variant.many_gpus},
          {"knobs", variant.knobs},
          {"help", variant.help}};
}

Json lab_json(const LabPointer& lab) {
  Json json = {
      {"name", lab->name},     {"title", lab->title},         {"function", lab->signature.text},
      {"plugin", lab->file},   {"parameters", Json::array()}, {"variants", Json::array()},
      {"tasks", Json::array()}};
  for (const auto& name : lab->settable())
    json["parameters"].push_back(param_json(*find_named(lab->params, name)));
  for (const auto& variant : lab->variants) json["variants"].push_back(variant_json(variant));
  for (const auto& task : read_lab_file(lab).tasks)
    json["tasks"].emplace_back(variant_json(task))["file"] = task.file_name();
  return json;
}

// `columns` pairs a heading with the key that fills it.
std::string table_of(const Json& items,
                     const std::vector<std::pair<const char*, const char*>>& columns) {
  Table table;
  for (const auto& column : columns) table.columns.emplace_back(column.first);
  for (const auto& item : items) {
    auto& row = table.rows.emplace_back();
    for (const auto& [heading, key] : columns) {
      const Json& value = key == std::string_view("default") && item.contains("follows")
                              ? item["follows"]
                              : item[key];
      row.push_back({value.is_array() ? join(value.get<Strings>()) : format_value(value)});
    }
  }
  return render(table, TableFormat::text);
}

int list(const ListOptions& options) {
  Catalog catalog(print_message);
  if (options.lab.empty()) {
    Json labs = Json::array();
    for (const auto& lab : catalog.all())
      labs.push_back(options.json ? lab_json(lab)
                                  : Json{{"name", lab->name}, {"title", lab->title}});
    print_result(options.json ? dump({{"labs", labs}}, 1) + '\n'
                              : table_of(labs, {{"lab", "name"}, {"title", "title"}}));
    return all_well;
  }
  const LabPointer lab = open_lab(options.lab, print_message);
  const Json json = lab_json(lab);
  print_result(options.json ? dump(json, 1) + '\n'
                            : fmt::format("{}: {}\n{}\n\n{}\n{}\n{}", lab->name,
                                          printable(lab->title), lab->signature.text,
                                          table_of(json["parameters"], {{"parameter", "name"},
                                                                        {"default", "default"},
                                                                        {"meaning", "help"},
                                                                        {"values", "valid"}}),
                                          table_of(json["variants"], {{"variant", "name"},
                                                                      {"back end", "backend"},
                                                                      {"buffers", "buffers"},
                                                                      {"knobs", "knobs"},
                                                                      {"idea", "help"}}),
                                          table_of(json["tasks"], {{"task", "name"},
                                                                   {"file", "file"},
                                                                   {"buffers", "buffers"},
                                                                   {"goal", "help"}})));
  return all_well;
}

}  // namespace

void add_list(CommandLine& line) {
  auto [command, options] =
      line.add("list", "List the labs, or one lab's parameters, variants and tasks", list);
  command.add_option("lab", options.lab, "A lab's name, or its folder");
  command.add_flag("--json", options.json, "Print JSON");
}

}  // namespace gpulab
