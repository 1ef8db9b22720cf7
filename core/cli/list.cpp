#include "base/places.hpp"
#include "base/po_file.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "config/lab_file.hpp"
#include "course/authoring/lab_texts.hpp"
#include "course/open_lab.hpp"
#include "plugin/catalog.hpp"
#include "results/table.hpp"

namespace gpulab {
namespace {

struct ListOptions {
  std::string lab;
  bool json = false, pot = false;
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

Strings declarations_of(const Lab& lab) {
  Strings texts;
  for (const FunctionSpec& function : lab.functions) {
    for (const Signature& signature : function.signatures()) add_once(texts, signature.text);
  }
  return texts;
}

Json variant_json(const VariantSpec& variant) {
  return {{"name", variant.name},
          {"backend", name_of(variant.backend)},
          {"buffers", name_of(variant.memory)},
          {"many_gpus", variant.many_gpus},
          {"knobs", variant.knobs},
          {"functions", variant.functions},
          {"help", variant.help}};
}

Json lab_json(const LabPointer& lab) {
  Json json = {{"name", lab->name},
               {"title", lab->title},
               {"function", lab->functions[0].signature.text},
               {"functions", declarations_of(*lab)},
               {"plugin", lab->file},
               {"parameters", Json::array()},
               {"variants", Json::array()},
               {"tasks", Json::array()}};
  for (const auto& name : lab->settable())
    json["parameters"].push_back(param_json(*find_named(lab->params, name)));
  for (const auto& variant : lab->variants) json["variants"].push_back(variant_json(variant));
  for (const auto& task : read_lab_file(lab).tasks) {
    Json described = variant_json(task);
    described["file"] = task.file_name();
    described["files"] = task.file_names();
    described["hints"] = task.hints;
    json["tasks"].push_back(described);
  }
  return json;
}

std::string labs_text(const std::vector<LabPointer>& labs) {
  Table table{.columns = {tr("lab"), tr("title")}};
  for (const auto& lab : labs)
    table.rows.push_back({{lab->name}, {tr_in_lab(lab->folder(), lab->title)}});
  return render(table, TableFormat::text);
}

std::string params_text(const Lab& lab) {
  Table table{.columns = {tr("parameter"), tr("default"), tr("meaning"), tr("values")}};
  for (const auto& name : lab.settable()) {
    const ParamSpec& param = *find_named(lab.params, name);
    const std::string fallback =
        param.follows.empty() ? format_value(param.fallback) : param.follows;
    table.rows.push_back({{param.name},
                          {fallback},
                          {tr_in_lab(lab.folder(), param.help)},
                          {translated(param.valid_values())}});
  }
  return render(table, TableFormat::text);
}

std::string variants_text(const Lab& lab) {
  Table table{.columns = {tr("variant"), tr("back end"), tr("buffers"), tr("knobs"), tr("idea")}};
  for (const auto& variant : lab.variants) {
    table.rows.push_back({{variant.name},
                          {name_of(variant.backend)},
                          {name_of(variant.memory)},
                          {join(variant.knobs)},
                          {tr_in_lab(lab.folder(), variant.help)}});
  }
  return render(table, TableFormat::text);
}

std::string tasks_text(const Lab& lab, const std::vector<Task>& tasks) {
  Table table{.columns = {tr("task"), tr("file"), tr("buffers"), tr("goal")}};
  for (const auto& task : tasks)
    table.rows.push_back({{task.name},
                          {join(task.file_names())},
                          {name_of(task.memory)},
                          {tr_in_lab(lab.folder(), task.help)}});
  return render(table, TableFormat::text);
}

std::string lab_text(const LabPointer& lab) {
  return fmt::format("{}: {}\n{}\n\n{}\n{}\n{}", lab->name,
                     printable(tr_in_lab(lab->folder(), lab->title)),
                     join(declarations_of(*lab), "\n"), params_text(*lab), variants_text(*lab),
                     tasks_text(*lab, read_lab_file(lab).tasks));
}

Json labs_json(const std::vector<LabPointer>& labs) {
  Json described = Json::array();
  for (const auto& lab : labs) described.push_back(lab_json(lab));
  return {{"labs", described}};
}

std::string template_for(const std::string& lab) {
  std::vector<std::pair<std::string, std::string>> messages;
  if (lab.empty()) {
    // A test keeps this one complete.
    for (const auto& [english, entry] : read_po(share_folder() / "translations/zh.po").entries)
      messages.emplace_back(english, entry.plural);
  } else {
    for (const std::string& text : texts_of_lab(open_lab(lab, print_message)))
      messages.emplace_back(text, "");
  }
  return pot_text(messages);
}

int list(const ListOptions& options) {
  if (options.pot) {
    print_result(template_for(options.lab));
  } else if (options.lab.empty()) {
    Catalog catalog(print_message);
    print_result(options.json ? dump(labs_json(catalog.all()), 1) + '\n'
                              : labs_text(catalog.all()));
  } else {
    const LabPointer lab = open_lab(options.lab, print_message);
    print_result(options.json ? dump(lab_json(lab), 1) + '\n' : lab_text(lab));
  }
  return all_well;
}

}  // namespace

void add_list(CommandLine& line) {
  auto [command, options] =
      line.add("list", "List the labs, or one lab's parameters, variants and tasks", list);
  command.add_option("lab", options.lab, "A lab's name, or its folder");
  command.add_flag("--pot", options.pot,
                   "Print the lab's texts, or else gpulab's, as a gettext template");
  command.add_flag("--json", options.json, "Print JSON");
}

}  // namespace gpulab
