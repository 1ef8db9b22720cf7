#include "window/config_editor.hpp"

#include <yaml-cpp/yaml.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>

#include "base/units.hpp"
#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

// The key as the file spells it.
std::string key_in(const YAML::Node& map, const std::string& name) {
  for (const auto& entry : map) {
    if (same_name(entry.first.Scalar(), name)) return entry.first.Scalar();
  }
  return name;
}

// What is half typed, or would lose its meaning on the way through YAML, goes in as text for
// `gpulab run` to judge.
YAML::Node node_of(const std::string& typed) {
  try {
    if (typed.find_first_of("[{") != 0 || mentions(typed, ",0")) return YAML::Node(typed);
    return YAML::Load(typed);
  } catch (const YAML::Exception&) {
    return YAML::Node(typed);
  }
}

void put_value(YAML::Node map, std::span<const std::string> path, const std::string& typed) {
  const std::string key = key_in(map, path[0]);
  if (path.size() > 1) {
    if (!map[key].IsMap()) map[key] = YAML::Node(YAML::NodeType::Map);
    put_value(map[key], path.subspan(1), typed);
  } else if (!typed.empty()) {
    map[key] = key == "title" ? YAML::Node(typed) : node_of(typed);
  }
  if (path.size() > 1 ? map[key].size() == 0 : typed.empty()) map.remove(key);
}

void add_row(QFormLayout& form, const std::string& name, QWidget* field, const std::string& help) {
  field->setObjectName(qt("field_" + name));
  field->setToolTip(as_rich_text(qt(help)));
  form.addRow(qt(name), field);
}

}  // namespace

ConfigEditor::ConfigEditor() : form_area_(new QScrollArea), yaml_(new QPlainTextEdit) {
  setObjectName("editor");
  yaml_->setObjectName("yaml");
  yaml_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  form_area_->setWidgetResizable(true);
  form_area_->setFrameShape(QFrame::NoFrame);
  addTab(form_area_, "Form");
  addTab(yaml_, "YAML");
  connect(this, &QTabWidget::currentChanged, [this] { build_form(); });
}

void ConfigEditor::add_lab(const Json& lab) {
  labs_.insert(labs_.begin(), lab);
  build_form();
}

void ConfigEditor::set_text(const std::string& text) {
  yaml_->setPlainText(qt(text));
  mark_saved();
  build_form();
}

std::string ConfigEditor::text() const { return yaml_->toPlainText().toStdString(); }
std::string ConfigEditor::lab() const { return value_at({"lab"}); }
std::string ConfigEditor::plugin() const { return value_at({"plugin"}); }
bool ConfigEditor::is_modified() const { return yaml_->document()->isModified(); }
void ConfigEditor::mark_saved() { yaml_->document()->setModified(false); }

std::string ConfigEditor::value_at(const Strings& path) const {
  try {
    parse_yaml({"config", text()});  // for its limits
    YAML::Node node = YAML::Load(text());
    for (const auto& name : path) {
      if (!node.IsMap() || !node[key_in(node, name)]) return "";
      node.reset(node[key_in(node, name)]);
    }
    node.SetStyle(YAML::EmitterStyle::Flow);
    return node.IsScalar() ? node.Scalar() : node.IsNull() ? "" : YAML::Dump(node);
  } catch (const std::runtime_error&) {
    return "";
  }
}

void ConfigEditor::set_value(const Strings& path, const std::string& typed) {
  const YAML::Node root = YAML::Load(text());
  put_value(root, path, trim(typed));
  // Through the cursor, so that Undo in the YAML tab brings back the comments that this drops.
  QTextCursor all(yaml_->document());
  all.select(QTextCursor::Document);
  all.insertText(qt(YAML::Dump(root) + '\n'));
}

void ConfigEditor::add_field(QFormLayout& form, const Strings& path, const std::string& fallback,
                             const std::string& help) {
  auto* field = new QLineEdit(qt(value_at(path)));
  field->setPlaceholderText(qt(fallback));
  field->setCursorPosition(0);
  connect(field, &QLineEdit::textEdited,
          [=, this](const QString& typed) { set_value(path, typed.toStdString()); });
  add_row(form, path.back(), field, help);
}

void ConfigEditor::add_choice(QFormLayout& form, const Strings& path, const Strings& choices,
                              const std::string& help) {
  auto* field = new QComboBox;
  const std::string current = value_at(path);
  for (const auto& choice : choices) field->addItem(qt(choice));
  if (!current.empty() && !has(choices, current)) field->addItem(qt(current));
  if (!current.empty()) field->setCurrentText(qt(current));
  connect(field, &QComboBox::currentTextChanged,
          [=, this](const QString& chosen) { set_value(path, chosen.toStdString()); });
  add_row(form, path.back(), field, help);
}

void ConfigEditor::add_variants(QFormLayout& form, const Json& lab) {
  auto* boxes = new QWidget;
  auto* grid = new QGridLayout(boxes);
  grid->setContentsMargins({});
  const std::string listed = value_at({"variants"});
  Strings names;
  for (const auto& variant : lab["variants"]) {
    auto* box = new QCheckBox(qt(names.emplace_back(variant["name"])));
    box->setObjectName("variant_" + box->text());
    box->setToolTip(as_rich_text(qt(variant["help"])));
    box->setChecked(listed.empty() || listed == "all" || has(split(listed, "[], "), names.back()));
    grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    connect(box, &QCheckBox::toggled, [=, this] {
      Strings chosen;
      for (const auto* each : boxes->findChildren<QCheckBox*>()) {
        if (each->isChecked()) chosen.push_back(each->text().toStdString());
      }
      set_value({"variants"}, '[' + join(chosen) + ']');
    });
  }
  form.addRow("variants", boxes);
  add_choice(form, {"baseline"}, names, "The variant that speedups are over");
}

void ConfigEditor::build_form() {
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  form_area_->setWidget(page);
  const std::string name = lab();
  const auto found = std::ranges::find_if(
      labs_, [&](const Json& each) { return same_name(each["name"].get<std::string>(), name); });
  auto* remark =
      new QLabel(found == labs_.end()
                     ? "Choose a lab above, or mend the YAML: it names none that is installed."
                     : "A list sweeps: [1e3, 1e6], or {from: 1e3, to: 1e8, times: 10}.");
  remark->setWordWrap(true);
  if (found != labs_.end()) {
    add_field(*form, {"title"}, (*found)["title"], "The title of tables and charts");
    for (const auto& param : (*found)["parameters"]) {
      const Strings path = {"params", param["name"]};
      const std::string help =
          fmt::format("{}: {}", format_value(param["help"]), format_value(param["valid"]));
      param.contains("choices")
          ? add_choice(*form, path, param["choices"], help)
          : add_field(*form, path, format_value(param.value("follows", param["default"])), help);
    }
    add_variants(*form, *found);
    add_field(*form, {"threads"}, "all", "CPU threads, for the variants that use them");
    add_field(*form, {"gpus"}, "all", "GPUs, for the variants that use several");
    add_field(*form, {"timing", "max_seconds"}, "2",
              "The most time to spend on the samples of one figure");
    add_choice(*form, {"save"}, {"", "png", "pgm", "txt"}, "Keep the outputs themselves");
  }
  form->addRow(remark);
}

}  // namespace gpulab
