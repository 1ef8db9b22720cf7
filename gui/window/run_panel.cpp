#include "window/run_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QSettings>
#include <QTextStream>
#include <QToolButton>

#include "base/places.hpp"
#include "base/translation.hpp"
#include "config/workspace_config.hpp"
#include "config/yaml.hpp"
#include "drawing/qt_text.hpp"
#include "window/icons.hpp"
#include "window/labels.hpp"
#include "window/start_dialog.hpp"

namespace gpulab {

namespace {

std::string config_text(const fs::path& file) {
  return QTextStream(QByteArray::fromStdString(read_file(file, max_yaml_bytes)))
      .readAll()
      .remove('\r')
      .toStdString();
}

// Checks and profiles follow it too, since every gpulab that the window starts has the variable.
QLayout* host_field() {
  auto* field = new QLineEdit;
  field->setObjectName("host");
  field->setPlaceholderText(qtr("the config's, or this machine"));
  field->setToolTip(
      qtr("A machine that your ssh knows, for runs, checks and profiles. none is this one."));
  field->setClearButtonEnabled(true);
  QObject::connect(field, &QLineEdit::textChanged,
                   [](const QString& host) { qputenv("GPULAB_HOST", host.trimmed().toUtf8()); });
  QObject::connect(field, &QLineEdit::textEdited,
                   [](const QString& host) { QSettings().setValue("host", host); });
  field->setText(qEnvironmentVariable("GPULAB_HOST", QSettings().value("host").toString()));
  auto* label = new QLabel(qtr("H&ost"));
  label->setBuddy(field);
  auto* row = new QHBoxLayout;
  row->addWidget(label);
  row->addWidget(field, 1);
  return row;
}

}  // namespace

RunPanel::RunPanel()
    : run_action(new QAction(icon(Icon::run), qtr("&Run"), this)),
      cancel_action(new QAction(icon(Icon::stop), qtr("&Cancel"), this)),
      labs_(new QComboBox),
      editor_(new ConfigEditor),
      progress_(new QProgressBar),
      status_(message_label("run_status")) {
  labs_->setObjectName("labs");
  labs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  run_action->setShortcuts({Qt::CTRL | Qt::Key_R, Qt::Key_F5});
  cancel_action->setShortcut(Qt::Key_Escape);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(button_for(run_action, "run"));
  buttons->addWidget(button_for(cancel_action, "cancel"));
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
    installed_labs_ = listed["labs"];
    for (const auto& lab : installed_labs_) {
      const std::string name = lab["name"];
      labs_->addItem(qt(label_of_lab(lab)), qt(name));
      own_configs_[name] = folder_of_lab(lab) / "config.yaml";
      editor_->add_lab(lab);
    }
    if (editor_->text().empty()) choose_lab(labs_->currentData().toString().toStdString());
    show_lab();
  };
  plugin_lister_.on_finished = [this](const GpulabProcess::Outcome& outcome) {
    if (const Json lab = Json::parse(outcome.output, nullptr, false); lab.contains("parameters")) {
      editor_->add_lab(lab);
      labs_->setPlaceholderText(qt(label_of_lab(lab)));
      if (is_workspace(folder_)) emit found_lab(lab);
    }
  };
  editor_->on_edit = [this] { after_typing_.start(400); };
  after_typing_.setSingleShot(true);
  after_typing_.callOnTimeout([this] { try_config(); });
  trier_.on_finished = [this](const GpulabProcess::Outcome& outcome) {
    const std::string complaint = outcome.status == 0 ? "" : outcome.messages;
    const bool is_shown = editor_->show_complaint(complaint);
    if (!runner_.running()) status_->setText(is_shown ? "" : qt(trim(complaint + outcome.output)));
  };
  lister_.start({"list", "--json"});
}

void RunPanel::choose_lab(const std::string& name) {
  const fs::path shipped = share_folder() / "configs" / (name + ".yaml");
  const fs::path config = name == opened_lab_   ? opened_
                          : fs::exists(shipped) ? shipped
                                                : own_configs_[name];
  if (!runner_.running()) status_->clear();
  const std::string saved = fs::exists(config) ? config_text(config) : "lab: " + name + '\n';
  // What another program has saved since is the newer.
  if (name == opened_lab_ && std::exchange(opened_text_, saved) != saved) last_run_.erase(name);
  editor_->set_text(last_run_.contains(name) ? last_run_[name] : saved);
  folder_ = name == opened_lab_ ? opened_.parent_path() : folder_for_other_labs();
  show_lab();
}

fs::path RunPanel::folder_for_other_labs() {
  return is_workspace(".") ? fs::current_path().parent_path() : fs::current_path();
}

void RunPanel::show_lab() { labs_->setCurrentIndex(labs_->findData(qt(editor_->lab()))); }

void RunPanel::follow_its_file() {
  if (folder_ != opened_.parent_path() || !fs::exists(opened_)) return;
  const std::string text = config_text(opened_), before = std::exchange(opened_text_, text);
  if (text == before || text == editor_->text()) return;
  last_run_.erase(opened_lab_);
  if (editor_->text() == before) return editor_->set_text(text);
  emit complained(
      gpulab::tr("{file} was changed by another program, and the form has changes too. Run takes "
                 "the form's. Open the file to take the other's.",
                 {{"file", opened_.filename()}}));
}

void RunPanel::follow_lab(const std::string& name) {
  if (!same_name(name, editor_->lab()) && safe_name(name) == name && !runner_.running() &&
      may_discard())
    choose_lab(name);
}

void RunPanel::note_as_opened(const fs::path& file) {
  last_run_.erase(opened_lab_);  // its paths were from the folder of the config before
  opened_ = fs::absolute(file).lexically_normal();
  opened_lab_ = editor_->lab();
  opened_text_ = editor_->text();
  folder_ = opened_.parent_path();
  last_run_.erase(opened_lab_);
}

bool RunPanel::open_config(const fs::path& file) {
  if (!may_discard()) return false;
  editor_->set_text(config_text(file));
  note_as_opened(file);
  // A lab from an instructor's bundle is not installed, and still gets its form.
  const fs::path plugin = editor_->plugin();
  plugin_lister_.stop();
  if (!opened_lab_.empty())
    plugin_lister_.start(
        {"list", "--json", "--",
         plugin.extension() == ".so" ? (folder_ / plugin).string() : safe_name(opened_lab_)},
        "/");
  show_lab();
  return true;
}

void RunPanel::try_config() {
  if (trier_.running()) return after_typing_.start(100);
  trier_.start({"run", "-", "--dry-run"}, folder_, editor_->text());
}

void RunPanel::save_config(const fs::path& file) {
  write_file(file, editor_->text());
  editor_->mark_saved();
  note_as_opened(file);
}

bool RunPanel::may_discard() {
  return !editor_->is_modified() ||
         QMessageBox::question(
             this, "gpulab",
             qtr("The config has changes that were neither run nor saved. Discard them?"),
             QMessageBox::Discard | QMessageBox::Cancel) == QMessageBox::Discard;
}

void RunPanel::show_running(bool running) {
  run_action->setEnabled(!running);
  cancel_action->setEnabled(running);
  progress_->setRange(0, running ? 0 : 1);
  progress_->reset();
}

void RunPanel::start_run() {
  try {
    follow_its_file();
  } catch (const Error& error) {
    emit complained(error.what());
  }
  so_far_.reset();
  after_typing_.stop();
  trier_.stop();
  show_running(true);
  status_->setText(qtr("Starting"));
  last_run_[editor_->lab()] = editor_->text();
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
             (left ? gpulab::tr(", about {seconds} s left",
                                {{"seconds", fmt::format("{:.0f}", std::max(1.0, *left))}})
                   : "")));
    } else if (event.at("event") == "waiting") {
      status_->setText(qt(translated(event.at("text").get<std::string>())));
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
      {0, msgid("Finished.")},
      {1, msgid("Finished, and something is wrong: see the table.")},
      {130, msgid("Cancelled. What was measured is kept.")}};
  const bool expected = endings.contains(outcome.status);
  status_->setText(
      expected ? qtr(endings.at(outcome.status))
               : qtr(so_far_ ? "The run stopped. What was measured is kept." : "The run stopped."));
  if (!expected) {
    editor_->show_complaint(outcome.messages);
    emit complained(outcome.messages);
  }
  if (so_far_) emit finished(so_far_->file);
}

}  // namespace gpulab
