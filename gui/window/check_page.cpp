#include "window/check_page.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QFile>
#include <QHeaderView>
#include <QSettings>
#include <QSplitter>
#include <QTextBrowser>
#include <QToolButton>
#include <QTreeWidget>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "drawing/qt_text.hpp"
#include "report/standing.hpp"
#include "window/icons.hpp"
#include "window/labels.hpp"
#include "window/own_editor.hpp"
#include "work/changes.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

Icon icon_of_task(const Json& task) {
  if (task.at("status") == "failed") return Icon::failed;
  return is_complete(task) ? Icon::passed : Icon::warning;
}

Icon icon_of_finding(const Json& finding) {
  if (finding.at("severity") == "error") return Icon::failed;
  return finding.at("severity") == "note" ? Icon::note : Icon::warning;
}

QString first_line_of(const Json& finding) {
  return qt(finding.value("message", "")).section('\n', 0, 0);
}

// An item keeps its finding, or for a task what stands in for one.
void set_finding(QTreeWidgetItem& item, Icon sign, const Json& finding) {
  item.setText(0, first_line_of(finding));
  item.setIcon(0, icon(sign));
  item.setData(0, Qt::UserRole, qt(dump(finding)));
}

Json finding_of(const QTreeWidgetItem* item) {
  return item ? Json::parse(item->data(0, Qt::UserRole).toString().toStdString()) : Json::object();
}

template <class Parent>
QTreeWidgetItem* add_finding(Parent* parent, Icon sign, const Json& finding) {
  auto* item = new QTreeWidgetItem(parent);
  set_finding(*item, sign, finding);
  return item;
}

std::string task_line(const std::string& file, const std::string& verdict) {
  return tr("{label}: {text}", {{"label", file}, {"text", verdict}});
}

std::map<int, SourceView::Remark> remarks_in(const Json& tasks, const std::string& file) {
  std::map<int, SourceView::Remark> remarks;
  for (const Json& task : tasks) {
    for (const Json& finding : task.at("findings")) {
      if (finding.value("file", "") == file && finding.contains("line"))
        remarks.try_emplace(
            finding["line"].get<int>(),
            SourceView::Remark{first_line_of(finding), finding.at("severity") == "error"});
    }
  }
  return remarks;
}

}  // namespace

CheckPage::CheckPage()
    : check_action(new QAction(icon(Icon::check), qtr("C&heck"), this)),
      edit_action(new QAction(icon(Icon::edit), qtr("&Edit the file"), this)),
      status_(message_label("check_status", qtr("Start a workspace, or open one."))),
      watch_(new QCheckBox(qtr("Check whenever a file is saved"))),
      tree_(new QTreeWidget),
      detail_(new QTextBrowser),
      source_(new SourceView) {
  check_action->setShortcut(Qt::Key_F7);
  edit_action->setShortcut(Qt::Key_F4);
  auto* bar = new QHBoxLayout;
  bar->addWidget(button_for(check_action, "check"));
  bar->addWidget(button_for(edit_action, "edit"));
  bar->addWidget(watch_);
  bar->addWidget(status_, 1);
  watch_->setObjectName("watch");
  tree_->setObjectName("findings");
  tree_->header()->hide();
  detail_->setObjectName("finding");
  detail_->setFont(source_->font());
  source_->setObjectName("source");
  auto* findings = new QSplitter;
  findings->addWidget(tree_);
  findings->addWidget(detail_);
  findings->setSizes({4300, 5700});
  auto* parts = new QSplitter(Qt::Vertical);
  parts->addWidget(findings);
  parts->addWidget(source_);
  parts->setSizes({4000, 6000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(bar);
  layout->addWidget(parts, 1);

  for (QAction* action : {check_action, edit_action}) action->setEnabled(false);
  watch_->setEnabled(false);
  connect(check_action, &QAction::triggered, [this] { start(Job::check); });
  connect(edit_action, &QAction::triggered, this, &CheckPage::edit);
  connect(watch_, &QCheckBox::clicked, [this](bool is_on) {
    QSettings().setValue("check_on_save", is_on);
    start(job_when_idle());
  });
  connect(tree_, &QTreeWidget::currentItemChanged, this, &CheckPage::show_item);
  connect(tree_, &QTreeWidget::itemActivated, this, &CheckPage::edit);
  process_.on_message = [this](const std::string& line) { status_->setText(qt(line)); };
  process_.on_finished = [this](const auto& outcome) { end(outcome); };
}

void CheckPage::set_workspace(const fs::path& folder) {
  folder_ = fs::absolute(folder);
  reports_ = Json::array();
  tree_->clear();
  for (const TaskStanding& task : standings_in(folder_))
    add_finding(tree_, Icon::note,
                {{"file", task.file}, {"message", task_line(task.file, task.text())}});
  tree_->setCurrentItem(tree_->topLevelItem(0));
  note_what_was_checked();
  status_->setText(qtr("Press Check."));
  for (QAction* action : {check_action, edit_action}) action->setEnabled(true);
  watch_->setEnabled(true);
  // Only opening somebody else's workspace must not run their code.
  watch_->setChecked(is_own(folder_) && QSettings().value("check_on_save", true).toBool());
  start(job_when_idle());
}

void CheckPage::note_what_was_checked() {
  checked_.clear();
  for (const TaskStanding& task : standings_in(folder_)) {
    if (task.verdict) checked_[task.file] = task.verdict->files;
  }
}

void CheckPage::mark_what_changed() {
  for (int row = 0; row < tree_->topLevelItemCount(); ++row) {
    QTreeWidgetItem* item = tree_->topLevelItem(row);
    const std::string file = finding_of(item).value("file", "");
    if (!checked_.contains(file) || changed_files(checked_[file], folder_, folder_).empty())
      continue;
    // So that each further save shows too.
    for (auto& [name, hash] : checked_[file]) hash = hash_of_text(folder_ / name);
    for (Json& task : reports_) {
      if (task.at("file") == file) task = {{"file", file}, {"findings", Json::array()}};
    }
    qDeleteAll(item->takeChildren());
    set_finding(
        *item, Icon::note,
        {{"file", file}, {"message", task_line(file, gpulab::tr("changed since it was checked"))}});
    status_->setText(qtr(process_.running() ? "Checking..." : "Press Check."));
    if (shown_file_ == file || !tree_->currentItem()) tree_->setCurrentItem(item);
    show_item(tree_->currentItem());
  }
}

CheckPage::Job CheckPage::job_when_idle() const {
  return watch_->isChecked() ? Job::watch : Job::nothing;
}

void CheckPage::start(Job job) {
  process_.on_event = nullptr;
  if (process_.running()) {
    next_ = job;
    process_.cancel();
    return;
  }
  const bool follows_check = std::exchange(running_, job) == Job::check;
  if (job == Job::nothing) return;
  if (job == Job::check || !follows_check) status_->setText(qtr("Checking..."));
  Strings arguments = {"check", ".", "--json"};
  if (job == Job::watch) {
    append(arguments, {"--watch", "--changed"});
    process_.on_event = [this](const Json& reports) { show_reports(reports); };
  }
  process_.start(arguments, folder_);
}

void CheckPage::end(const GpulabProcess::Outcome& outcome) {
  if (next_) return start(*std::exchange(next_, std::nullopt));
  const Json reports = Json::parse(outcome.output, nullptr, false);
  if (!reports.contains("tasks")) return status_->setText(qt(outcome.messages));
  show_reports(reports);
  start(job_when_idle());
}

void CheckPage::show_reports(const Json& reports) {
  const Json& tasks = reports.at("tasks");
  status_->setText(qt(tr_count(
      "{passed} of {count} task passed.", "{passed} of {count} tasks passed.", std::ssize(tasks),
      {{"passed", std::to_string(std::ranges::count(tasks, "passed", [](const Json& task) {
          return task.value("status", "");
        }))}})));
  note_what_was_checked();
  // The file that was just saved is the one whose verdict is new.
  const auto is_new = [&](const Json& task) { return !has(reports_, task); };
  const auto first_new = std::ranges::find_if(tasks, is_new);
  if (first_new == tasks.end()) return;
  const bool are_all_new = std::ranges::all_of(tasks, is_new);
  const auto first_open = std::ranges::find_if_not(tasks, is_complete);
  const Json& of_interest = are_all_new && first_open != tasks.end() ? *first_open : *first_new;
  reports_ = tasks;
  tree_->clear();
  for (const Json& task : tasks) {
    const std::string printed = trim(task.value("output", ""));
    QTreeWidgetItem* parent =
        add_finding(tree_, icon_of_task(task),
                    {{"file", task.at("file")},
                     {"message", task_line(task.at("file"), verdict_in_brief(task))},
                     {"hint", printed.empty() ? "" : gpulab::tr("It printed:") + '\n' + printed}});
    for (const Json& finding : task.at("findings"))
      add_finding(parent, icon_of_finding(finding), finding);
    if (&task == &of_interest)
      tree_->setCurrentItem(is_complete(task) || parent->childCount() == 0 ? parent
                                                                           : parent->child(0));
  }
  tree_->expandAll();
}

void CheckPage::show_item(const QTreeWidgetItem* item) {
  const Json finding = finding_of(item);
  const std::string at =
      finding.contains("case")
          ? gpulab::tr("At {settings}:", {{"settings", format_params(finding["case"])}}) + '\n'
          : "";
  detail_->setPlainText(qt(trim(at + finding.value("message", "") + '\n' +
                                finding.value("hint", "") + "\n\n" + finding.value("cells", ""))));
  if (const QImage picture(qt(folder_ / finding.value("picture", ""))); !picture.isNull()) {
    QTextCursor cursor(detail_->document());
    cursor.movePosition(QTextCursor::End);
    cursor.insertText("\n\n" + qtr("Red is wrong, and blue was never written:") + '\n');
    cursor.insertImage(picture.scaled(320, 320, Qt::KeepAspectRatio));
  }
  shown_file_ = finding.value("file", "");
  QFile file(qt(folder_ / shown_file_));
  source_->show_code(file.open(QIODevice::ReadOnly) ? file.read(1'000'000).toStdString() : "",
                     remarks_in(reports_, shown_file_));
  source_->go_to(finding.value("line", 0));
}

void CheckPage::edit() {
  if (shown_file_.empty()) return;
  try {
    open_in_editor(folder_ / shown_file_, source_->line());
  } catch (const Error& error) {
    status_->setText(qt(translated(error.what())));
  }
}

}  // namespace gpulab
