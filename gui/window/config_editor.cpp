#include "window/config_editor.hpp"

#include <yaml-cpp/yaml.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QTextBlock>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"
#include "window/labels.hpp"
#include "window/start_dialog.hpp"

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

// The keys that lead to a place in the text, the innermost first.
Strings keys_at(const std::string& text, int line, int column) {
  Strings keys;
  try {
    const Yaml root = parse_yaml({"config", text});
    for (const Yaml* map = &root;;) {
      const auto before =
          static_cast<std::size_t>(std::ranges::count_if(map->keys, [&](const Yaml& key) {
            return std::pair(key.line, key.column) <= std::pair(line, column);
          }));
      if (before == 0) break;
      keys.insert(keys.begin(), map->keys[before - 1].text);
      map = &map->items[before - 1];
    }
  } catch (const Error&) {
    return {};  // it is no YAML, so it has no fields
  }
  return keys;
}

void add_row(QFormLayout& form, const std::string& name, QWidget* field, const std::string& help) {
  field->setObjectName(qt("field_" + name));
  field->setToolTip(as_rich_text(qt(help)));
  constexpr std::array of_every_config = {msgid("title"),   msgid("variants"), msgid("baseline"),
                                          msgid("threads"), msgid("gpus"),     msgid("max_seconds"),
                                          msgid("save")};
  form.addRow(has(of_every_config, name) ? qtr(name) : qt(name), field);
}

}  // namespace

ConfigEditor::ConfigEditor() : form_area_(new QScrollArea), yaml_(new QPlainTextEdit) {
  setObjectName("editor");
  yaml_->setObjectName("yaml");
  yaml_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  form_area_->setWidgetResizable(true);
  form_area_->setFrameShape(QFrame::NoFrame);
  addTab(form_area_, qtr("Form"));
  addTab(yaml_, "YAML");
  connect(this, &QTabWidget::currentChanged, [this] { build_form(); });
  connect(yaml_, &QPlainTextEdit::textChanged, [this] {
    if (on_edit && is_modified()) on_edit();
  });
}

void ConfigEditor::add_lab(const Json& lab) {
  labs_.insert(labs_.begin(), lab);
  build_form();
}

void ConfigEditor::set_text(const std::string& text) {
  const QSignalBlocker no_edit(yaml_);
  yaml_->setPlainText(qt(text));
  mark_saved();
  complaint_ = {};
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
    box->setToolTip(as_rich_text(qt(tr_in_lab(folder_of_lab(lab), variant["help"]))));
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
  add_row(form, "variants", boxes, "");
  add_choice(form, {"baseline"}, names, gpulab::tr("The variant that speedups are over"));
}

void ConfigEditor::build_form() {
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  form_area_->setWidget(page);
  const std::string name = lab();
  const auto found = std::ranges::find_if(
      labs_, [&](const Json& each) { return same_name(each["name"].get<std::string>(), name); });
  auto* remark =
      new QLabel(qtr(found == labs_.end()
                         ? "Choose a lab above, or mend the YAML: it names none that is installed."
                         : "A list sweeps: [1e3, 1e6], or {from: 1e3, to: 1e8, times: 10}."));
  remark->setWordWrap(true);
  if (found != labs_.end()) {
    add_field(*form, {"title"}, tr_in_lab(folder_of_lab(*found), (*found)["title"]),
              gpulab::tr("The title of tables and charts"));
    for (const auto& param : (*found)["parameters"]) {
      const Strings path = {"params", param["name"]};
      const std::string help =
          fmt::format("{}: {}", tr_in_lab(folder_of_lab(*found), param["help"]),
                      translated(format_value(param["valid"])));
      param.contains("choices")
          ? add_choice(*form, path, param["choices"], help)
          : add_field(*form, path, format_value(param.value("follows", param["default"])), help);
    }
    add_variants(*form, *found);
    add_field(*form, {"threads"}, gpulab::tr("all"),
              gpulab::tr("CPU threads, for the variants that use them"));
    add_field(*form, {"gpus"}, gpulab::tr("all"),
              gpulab::tr("GPUs, for the variants that use several"));
    add_field(*form, {"timing", "max_seconds"}, "2",
              gpulab::tr("The most time to spend on the samples of one figure"));
    add_choice(*form, {"save"}, {"", "png", "pgm", "txt"},
               gpulab::tr("Keep the outputs themselves"));
  }
  form->addRow(remark);
  mark_complaint();
}

bool ConfigEditor::show_complaint(const std::string& message) {
  static const QRegularExpression place(R"(^config:(\d+):(\d+): )",
                                        QRegularExpression::MultilineOption);
  const auto match = place.match(qt(message));
  complaint_ = {};
  if (match.hasMatch())
    complaint_ = {match.captured(1).toInt(), match.captured(2).toInt(),
                  qt(message).mid(match.capturedEnd())};
  return mark_complaint();
}

bool ConfigEditor::mark_complaint() {
  QTextEdit::ExtraSelection line{
      QTextCursor(yaml_->document()->findBlockByNumber(complaint_.line - 1)), {}};
  line.format.setBackground(QColor(229, 72, 77, 70));
  line.format.setProperty(QTextFormat::FullWidthSelection, true);
  yaml_->setExtraSelections(complaint_.line > 0 ? QList{line} : QList<QTextEdit::ExtraSelection>());

  auto* form =
      form_area_->widget() ? qobject_cast<QFormLayout*>(form_area_->widget()->layout()) : nullptr;
  if (!form) return false;
  if (auto* old = findChild<QLabel*>("field_complaint")) form->removeRow(old);
  for (QWidget* field : form_area_->findChildren<QWidget*>(QRegularExpression("^field_")))
    field->setStyleSheet({});
  for (const std::string& key : keys_at(text(), complaint_.line, complaint_.column)) {
    auto* field = form_area_->findChild<QWidget*>(qt("field_" + key));
    if (!field) continue;
    field->setStyleSheet(QString("#%1 { border: 2px solid #e5484d; }").arg(field->objectName()));
    QLabel* words = message_label("field_complaint", complaint_.text);
    words->setStyleSheet("color: #e5484d;");
    int row = 0;
    form->getWidgetPosition(field, &row, nullptr);
    form->insertRow(row + 1, words);
    form_area_->ensureWidgetVisible(field);
    return currentWidget() == form_area_;
  }
  return false;
}

}  // namespace gpulab
