#include "window/report_page.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollBar>
#include <QSplitter>
#include <QStyle>
#include <QTextBrowser>
#include <QToolButton>

#include "base/translation.hpp"
#include "document/formats.hpp"
#include "drawing/qt_text.hpp"
#include "report/template.hpp"
#include "window/file_dialogs.hpp"
#include "window/icons.hpp"
#include "window/report_dialog.hpp"
#include "work/confinement.hpp"
#include "work/report_record.hpp"

namespace gpulab {

ReportPage::ReportPage()
    : preview_action(new QAction(icon(Icon::preview), qtr("Pre&view the report"), this)),
      save_action(new QAction(icon(Icon::save), qtr("S&ave the report..."), this)),
      submit_action(new QAction(icon(Icon::submit), qtr("Su&bmit"), this)),
      notes_(new NotesEditor),
      form_(template_box()),
      pages_(new QTextBrowser),
      messages_(new QTextBrowser) {
  preview_action->setShortcut(Qt::Key_F9);
  pages_->setObjectName("preview");
  pages_->setPlaceholderText(qtr("Preview shows the report's pages here."));
  messages_->setObjectName("report_messages");
  auto* bar = new QHBoxLayout;
  bar->addWidget(button_for(preview_action, "preview_report"));
  bar->addWidget(button_for(save_action, "save_report"));
  bar->addWidget(button_for(submit_action, "submit"));
  bar->addStretch();
  bar->addWidget(new QLabel(qtr("Template")));
  bar->addWidget(form_);
  auto* left = new QSplitter(Qt::Vertical);
  left->addWidget(notes_);
  left->addWidget(messages_);
  left->setSizes({7000, 3000});
  auto* parts = new QSplitter;
  parts->addWidget(left);
  parts->addWidget(pages_);
  parts->setSizes({4000, 6000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(bar);
  layout->addWidget(parts, 1);

  set_busy(true);
  connect(preview_action, &QAction::triggered, this, &ReportPage::preview);
  connect(save_action, &QAction::triggered, this, &ReportPage::save);
  connect(submit_action, &QAction::triggered, this, &ReportPage::submit);
}

void ReportPage::set_workspace(const fs::path& folder) {
  folder_ = fs::absolute(folder);
  notes_->set_workspace(folder_);
  previewed_.reset();
  pages_->clear();
  pages_->setStyleSheet({});
  messages_->clear();
  set_busy(process_.running());
}

Strings ReportPage::doubts() const {
  const Strings changed = previewed_ ? changed_since(*previewed_, folder_) : Strings();
  if (changed.empty()) return {};
  return {gpulab::tr("The preview is out of date. These have changed: {files}",
                     {{"files", some_of(changed)}})};
}

void ReportPage::set_busy(bool is_busy) {
  for (QAction* action : {preview_action, save_action, submit_action}) action->setEnabled(!is_busy);
}

std::string ReportPage::form() const { return chosen_template(*form_); }

void ReportPage::run(const Strings& arguments,
                     const std::function<void(const GpulabProcess::Outcome&)>& then) {
  if (!save_notes()) return;
  set_busy(true);
  messages_->setPlainText(qtr("Working..."));
  process_.on_finished = [this, then, folder = folder_](const GpulabProcess::Outcome& outcome) {
    if (folder == folder_) then(outcome);
    set_busy(false);
  };
  process_.start(arguments, folder_);
}

void ReportPage::preview() {
  if (!is_own(folder_)) return show_pages();
  try {
    process_.language = read_template(form()).language;
  } catch (const std::exception& error) {
    return messages_->setPlainText(qt(translated(error.what())));
  }
  run({"check", ".", "--changed", "--json"}, [this](const auto&) { show_pages(); });
  process_.language.clear();
}

void ReportPage::show_pages() {
  constexpr std::size_t most_pages = 60;
  save_notes();
  try {
    const Document report = make_report(evidence_for_report({folder_}), {.form = form()});
    const int width = pages_->width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 16;
    previewed_ = state_of_work(folder_, report.made_from);
    const int scrolled = pages_->verticalScrollBar()->value();
    pages_->clear();
    pages_->setStyleSheet("QTextBrowser { background: #7a7f85; }");
    QTextCursor cursor(pages_->document());
    for (QImage& page : document_pages(report, qRound(width * devicePixelRatioF()), most_pages)) {
      page.setDevicePixelRatio(devicePixelRatioF());
      cursor.insertImage(page);
      cursor.insertBlock();
    }
    pages_->verticalScrollBar()->setValue(scrolled);
    messages_->setPlainText(qt(join(report.remarks, "\n")));
  } catch (const std::exception& error) {
    messages_->setPlainText(qt(translated(error.what())));
  }
}

void ReportPage::save() {
  const fs::path file = ask_where_to_save(this, folder_ / "report", report_filters());
  if (file.empty()) return;
  Strings arguments = {"report", ".", "--output=" + file.string()};
  if (!form().empty()) arguments.push_back("--template=" + form());
  run(arguments, [this, file](const GpulabProcess::Outcome& outcome) {
    const std::string saved =
        outcome.status == 0 ? gpulab::tr("Saved {file}", {{"file", file}}) : "";
    messages_->setPlainText(qt(trim(saved + '\n' + outcome.messages)));
  });
}

void ReportPage::submit() {
  run({"submit", folder_}, [this](const GpulabProcess::Outcome& outcome) {
    messages_->setPlainText(qt(trim(outcome.messages + '\n' + outcome.output)));
  });
}

}  // namespace gpulab
