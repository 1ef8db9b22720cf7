#include "window/run_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QSettings>
#include <QStyle>
#include <QTextStream>
#include <QToolButton>

#include "base/places.hpp"
#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {

namespace {

std::string config_text(const fs::path& file) {
  return QTextStream(QByteArray::fromStdString(read_file(file, max_yaml_bytes)))
      .readAll()
      .toStdString();
}

// Checks and profiles follow it too, since every gpulab that the window starts has the variable.
QLayout* host_field() {
  auto* field = new QLineEdit;
  field->setObjectName("host");
  field->setPlaceholderText("the config's, or this machine");
  field->setToolTip(
      "A machine that your ssh knows, for runs, checks and profiles. none is this one.");
  field->setClearButtonEnabled(true);
  QObject::connect(field, &QLineEdit::textChanged,
                   [](const QString& host) { qputenv("GPULAB_HOST", host.trimmed().toUtf8()); });
  QObject::connect(field, &QLineEdit::textEdited,
                   [](const QString& host) { QSettings().setValue("host", host); });
  field->setText(qEnvironmentVariable("GPULAB_HOST", QSettings().value("host").toString()));
  auto* label = new QLabel("H&ost");
  label->setBuddy(field);
  auto* row = new QHBoxLayout;
  row->addWidget(label);
  row->addWidget(field, 1);
  return row;
}

}  // namespace

RunPanel::RunPanel()
    : run_action(new QAction(style()->standardIcon(QStyle::SP_MediaPlay), "&Run", this)),
      cancel_action(new QAction(style()->standardIcon(QStyle::SP_MediaStop), "&Cancel", this)),
      labs_(new QComboBox),
      editor_(new ConfigEditor),
      progress_(new QProgressBar),
      status_(new QLabel) {
  labs_->setObjectName("labs");
  labs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  status_->setObjectName("run_status");
  status_->setTextFormat(Qt::PlainText);
  status_->setWordWrap(true);
  run_action->setShortcuts({Qt::CTRL | Qt::Key_R, Qt::Key_F5});
  cancel_action->setShortcut(Qt::Key_Escape);
  auto* buttons = new QHBoxLayout;
  for (const auto& [action, name] : {std::pair{run_action, "run"}, {cancel_action, "cancel"}}) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->addWidget(button);
  }
  buttons->addWidget(progress_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(labs_);
  layout->addWidget(editor_, 1);
  layout->addLayout(host_field());
  layout->addLayout(buttons);
  layout->addWidget(status_);
  show_running(false);

  connect(run_action, &QAction::triggered, this, &RunPanel::start_run);
  connect(cancel_action, &QAction::triggered, [this] { runner_.cancel(); });
  connect(labs_, &QComboBox::activated, [this] {
    may_discard() ? choose_lab(labs_->currentData().toString().toStdString())
                  : labs_->setCurrentIndex(labs_->findData(qt(editor_->lab())));
  });
  runner_.on_event = [this](const Json& event) { take_event(event); };
  runner_.on_finished = [this](const auto& outcome) { end_run(outcome); };
  lister_.on_finished = [this](const GpulabProcess::Outcome& outcome) {
    if (!outcome.messages.empty()) emit complained(outcome.messages);
    const Json listed = Json::parse(outcome.output, nullptr, false);
    if (!listed.contains("labs")) return;
    for (const auto& lab : listed["labs"]) {
      const std::string name = lab["name"];
      labs_->addItem(qt(name) + ": " + qt(lab["title"]), qt(name));
      own_configs_[name] =
          fs::path(lab["plugin"].get<std::string>()).replace_filename(name) / "config.yaml";
      editor_->add_lab(lab);
    }
    suggest_lab(labs_->findData(qt(suggested_lab_)) >= 0
                    ? suggested_lab_
                    : labs_->currentData().toString().toStdString());
    labs_->setCurrentIndex(labs_->findData(qt(editor_->lab())));
  };
  plugin_lister_.on_finished = [this](const GpulabProcess::Outcome& outcome) {
    if (const Json lab = Json::parse(outcome.output, nullptr, false); lab.contains("parameters"))
      editor_->add_lab(lab);
  };
  lister_.start({"list", "--json"});
}

void RunPanel::choose_lab(const std::string& name) {
  const fs::path shipped = share_folder() / "configs" / (name + ".yaml");
  const fs::path config = fs::exists(shipped) ? shipped : own_configs_[name];
  editor_->set_text(fs::exists(config) ? config_text(config) : "lab: " + name + '\n');
}

void RunPanel::suggest_lab(const std::string& name) {
  suggested_lab_ = name;
  const int index = labs_->findData(qt(name));
  if (index < 0 || editor_->text() != suggested_text_) return;
  choose_lab(name);
  labs_->setCurrentIndex(index);
  suggested_text_ = editor_->text();
}

void RunPanel::open_config(const fs::path& file) {
  if (!may_discard()) return;
  editor_->set_text(config_text(file));
  folder_ = fs::absolute(file).parent_path();
  // A lab from an instructor's bundle is not installed, and still gets its form.
  if (const fs::path plugin = editor_->plugin();
      plugin.extension() == ".so" && !plugin_lister_.running())
    plugin_lister_.start({"list", folder_ / plugin, "--json"});
  labs_->setCurrentIndex(labs_->findData(qt(editor_->lab())));
}

void RunPanel::save_config(const fs::path& file) {
  write_file(file, editor_->text());
  editor_->mark_saved();
  folder_ = fs::absolute(file).parent_path();
}

bool RunPanel::may_discard() {
  return !editor_->is_modified() ||
         QMessageBox::question(
             this, "gpulab",
             "The config has changes that were neither run nor saved. Discard them?",
             QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard;
}

void RunPanel::show_running(bool running) {
  run_action->setEnabled(!running);
  cancel_action->setEnabled(running);
  progress_->setRange(0, running ? 0 : 1);
  progress_->reset();
}

void RunPanel::start_run() {
  so_far_.reset();
  show_running(true);
  status_->setText("Starting");
  runner_.start({"run", "-", "--events"}, folder_, editor_->text());
}

void RunPanel::take_event(const Json& event) {
  try {
    if (event.at("event") == "start") {
      so_far_ = std::make_shared<Results>(read_results(event.at("file").get<std::string>()));
      so_far_->measurements.clear();  // the events bring them all
      editor_->mark_saved();          // the results hold the config
    } else if (event.at("event") == "progress") {
      progress_->setMaximum(event.at("total"));
      progress_->setValue(event.at("done"));
      const auto left = optional_at<double>(event, "seconds_left");
      status_->setText(
          qt(event.at("label").get<std::string>() +
             (left ? fmt::format("; about {:.0f} s left", std::max(1.0, *left)) : "")));
    } else if (event.at("event") == "waiting") {
      status_->setText(qt(event.at("text").get<std::string>()));
    } else if (event.at("event") == "measurement" && so_far_) {
      so_far_->measurements.push_back(event.at("measurement"));
      emit progressed(so_far_);
    }
  } catch (const std::exception& error) {
    emit complained(error.what());
  }
}

void RunPanel::end_run(const GpulabProcess::Outcome& outcome) {
  show_running(false);
  const std::map<int, const char*> endings = {
      {0, "Finished."},
      {1, "Finished, and something is wrong: see the table."},
      {130, "Cancelled. What was measured is kept."}};
  const bool expected = endings.contains(outcome.status);
  status_->setText(expected  ? endings.at(outcome.status)
                   : so_far_ ? "The run stopped. What was measured is kept."
                             : "The run stopped.");
  if (!expected) emit complained(outcome.messages);
  if (so_far_) emit finished(so_far_->file);
}

}  // namespace gpulab
