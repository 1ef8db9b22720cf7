#include "window/check_page.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QFile>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QStyle>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>
#include <QTreeWidget>

#include "base/units.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

QStyle::StandardPixmap icon_for(const std::string& word) {
  if (word == "passed") return QStyle::SP_DialogApplyButton;
  if (word == "failed" || word == "error") return QStyle::SP_MessageBoxCritical;
  return word == "note" ? QStyle::SP_MessageBoxInformation : QStyle::SP_MessageBoxWarning;
}

std::string verdict_text(const Json& task) {
  const std::string where = task.at("ran_on") == "emulator" ? "the emulator"
                            : task.at("ran_on") == "gpu"    ? "the GPU"
                                                            : "the CPU";
  std::string verdict = fmt::format("{}: {}", task.value("file", ""), task.value("status", ""));
  if (task.at("cases") == 0) return verdict;
  return fmt::format("{}; {} of {} right on {}", verdict, task.value("cases_passed", 0),
                     plural(task.at("cases"), "case"), where);
}

}  // namespace

CheckPage::CheckPage()
    : check_action(
          new QAction(style()->standardIcon(QStyle::SP_DialogApplyButton), "C&heck", this)),
      open_action(
          new QAction(style()->standardIcon(QStyle::SP_DirOpenIcon), "Open &workspace...", this)),
      status_(new QLabel("Open a workspace. `gpulab start LAB` makes one.")),
      watch_(new QCheckBox("Whenever a file is saved")),
      tree_(new QTreeWidget),
      detail_(new QTextBrowser),
      source_(new QPlainTextEdit) {
  check_action->setShortcut(Qt::Key_F7);
  auto* bar = new QHBoxLayout;
  for (const auto& [action, name] :
       {std::pair{open_action, "open_workspace"}, {check_action, "check"}}) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addWidget(button);
  }
  bar->addWidget(watch_, 1);
  watch_->setObjectName("watch");
  status_->setObjectName("check_status");
  status_->setTextFormat(Qt::PlainText);
  status_->setWordWrap(true);
  tree_->setObjectName("findings");
  tree_->header()->hide();
  detail_->setObjectName("finding");
  detail_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  source_->setObjectName("source");
  source_->setFont(detail_->font());
  source_->setReadOnly(true);
  source_->setLineWrapMode(QPlainTextEdit::NoWrap);
  auto* parts = new QSplitter(Qt::Vertical);
  for (QWidget* part : std::initializer_list<QWidget*>{tree_, detail_, source_})
    parts->addWidget(part);
  parts->setSizes({2000, 3000, 3000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(bar);
  layout->addWidget(status_);
  layout->addWidget(parts, 1);

  check_action->setEnabled(false);
  watch_->setEnabled(false);
  connect(check_action, &QAction::triggered, this, &CheckPage::start);
  connect(watch_, &QCheckBox::toggled, this, &CheckPage::start);
  connect(tree_, &QTreeWidget::currentItemChanged, this, &CheckPage::show_item);
  process_.on_message = [this](const std::string& line) { status_->setText(qt(line)); };
  process_.on_finished = [this](const auto& outcome) { end(outcome); };
}

void CheckPage::set_workspace(const fs::path& folder) {
  folder_ = fs::absolute(folder);
  tree_->clear();
  status_->setText(qt(folder_) + ": press Check.");
  check_action->setEnabled(true);
  watch_->setEnabled(true);
  if (process_.running()) start();
}

void CheckPage::start() {
  again_ = process_.running();
  if (again_) {
    process_.cancel();
    return;
  }
  status_->setText(qt("Checking " + folder_.string()));
  Strings arguments = {"check", ".", "--json"};
  process_.on_event = nullptr;
  if (watch_->isChecked()) {
    arguments.emplace_back("--watch");
    process_.on_event = [this](const Json& reports) { show_reports(reports); };
  }
  process_.start(arguments, folder_);
}

void CheckPage::end(const GpulabProcess::Outcome& outcome) {
  const Json reports = Json::parse(outcome.output, nullptr, false);
  if (again_) {
    start();
  } else if (reports.contains("tasks")) {
    show_reports(reports);
  } else {
    status_->setText(qt(outcome.messages));
  }
}

void CheckPage::show_reports(const Json& reports) {
  tree_->clear();
  const auto add = [this](auto* parent, const std::string& word, const std::string& text,
                          const Json& finding) {
    auto* item = new QTreeWidgetItem(parent, {qt(text)});
    item->setIcon(0, style()->standardIcon(icon_for(word)));
    item->setData(0, Qt::UserRole, qt(dump(finding)));
    return item;
  };
  int passed = 0;
  for (const auto& task : reports.at("tasks")) {
    const std::string printed = trim(task.value("output", ""));
    QTreeWidgetItem* parent = add(tree_, task.at("status"), verdict_text(task),
                                  {{"file", task.at("file")},
                                   {"message", verdict_text(task)},
                                   {"hint", printed.empty() ? "" : "It printed:\n" + printed}});
    passed += task.at("status") == "passed" ? 1 : 0;
    for (const auto& finding : task.at("findings")) {
      QTreeWidgetItem* item = add(parent, finding.at("severity"),
                                  lines_of(finding.value("message", "")).at(0), finding);
      if (!tree_->currentItem() && finding.at("severity") == "error") tree_->setCurrentItem(item);
    }
  }
  tree_->expandAll();
  if (!tree_->currentItem()) tree_->setCurrentItem(tree_->topLevelItem(0));
  status_->setText(qt(fmt::format("{}: {} of {} passed.", folder_.string(), passed,
                                  plural(std::ssize(reports["tasks"]), "task"))));
}

void CheckPage::show_item(const QTreeWidgetItem* item) {
  const Json finding =
      item ? Json::parse(item->data(0, Qt::UserRole).toString().toStdString()) : Json::object();
  const std::string at =
      finding.contains("case") ? "At " + format_params(finding["case"]) + ":\n" : "";
  detail_->setPlainText(qt(trim(at + finding.value("message", "") + '\n' +
                                finding.value("hint", "") + "\n\n" + finding.value("cells", ""))));
  if (const QImage picture(qt(folder_ / finding.value("picture", ""))); !picture.isNull()) {
    QTextCursor cursor(detail_->document());
    cursor.movePosition(QTextCursor::End);
    cursor.insertText("\n\nRed is wrong, and blue was never written:\n");
    cursor.insertImage(picture.scaled(320, 320, Qt::KeepAspectRatio));
  }
  show_source(finding);
}

void CheckPage::show_source(const Json& finding) {
  QFile file(qt(folder_ / finding.value("file", "")));
  const QStringList lines = file.open(QIODevice::ReadOnly | QIODevice::Text)
                                ? QString::fromUtf8(file.read(1'000'000)).split('\n')
                                : QStringList();
  QString numbered;
  for (int line = 0; line < lines.size(); ++line)
    numbered += QString("%1  ").arg(line + 1, 4) + lines[line] + '\n';
  source_->setPlainText(numbered);
  source_->setExtraSelections({});
  const QTextBlock block = source_->document()->findBlockByNumber(finding.value("line", 0) - 1);
  if (!block.isValid()) return;
  QTextEdit::ExtraSelection marked{QTextCursor(block), {}};
  marked.format.setBackground(QColor(255, 170, 0, 90));
  marked.format.setProperty(QTextFormat::FullWidthSelection, true);
  source_->setExtraSelections({marked});
  source_->setTextCursor(marked.cursor);
  source_->centerCursor();
}

}  // namespace gpulab
