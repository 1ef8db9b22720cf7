#include "window/handout_page.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QSplitter>
#include <QTextBrowser>
#include <QToolButton>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "document/formats.hpp"
#include "drawing/qt_text.hpp"
#include "prose/parse.hpp"
#include "window/icons.hpp"
#include "window/labels.hpp"
#include "window/start_dialog.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

void show_markdown(QTextBrowser& page, const std::string& markdown, const fs::path& workspace) {
  constexpr int pixels = 15;
  Pictures pictures(workspace, workspace.empty() ? "." : workspace);
  std::string html;
  for (const Prose& prose : parse_markdown(markdown, pictures)) html += block_html(prose);
  page.document()->setDefaultStyleSheet(qt(style_for_qt(pixels, is_dark(page))));
  page.document()->setDocumentMargin(12);
  page.setHtml(qt(fmt::format("<body style='font-size: {}px'>{}</body>", pixels - 1, html)));
}

}  // namespace

HandoutPage::HandoutPage()
    : handout_(new QTextBrowser),
      hints_(new QTextBrowser),
      task_(new QComboBox),
      hint_action_(new QAction(icon(Icon::hint), qtr("Next hint"), this)) {
  handout_->setObjectName("handout");
  handout_->setOpenExternalLinks(true);
  hints_->setObjectName("hints");
  task_->setObjectName("hint_task");
  auto* bar = new QHBoxLayout;
  bar->addWidget(task_, 1);
  bar->addWidget(button_for(hint_action_, "next_hint"));
  auto* side = new QWidget;
  auto* side_layout = new QVBoxLayout(side);
  side_layout->setContentsMargins({});
  side_layout->addLayout(bar);
  side_layout->addWidget(hints_);
  auto* parts = new QSplitter;
  parts->addWidget(handout_);
  parts->addWidget(side);
  parts->setSizes({7000, 3000});
  (new QVBoxLayout(this))->addWidget(parts);

  connect(task_, &QComboBox::currentIndexChanged, this, &HandoutPage::show_hints);
  connect(hint_action_, &QAction::triggered, [this] {
    ++hints_shown_[task_->currentIndex()];
    show_hints();
  });
  set_workspace({});
}

void HandoutPage::set_workspace(const fs::path& folder) {
  workspace_ = folder;
  lab_folder_.clear();
  task_->clear();
  show_handout();
  show_hints();
}

void HandoutPage::set_lab(const Json& lab) {
  lab_folder_ = folder_of_lab(lab);
  task_->clear();
  hints_shown_.clear();
  tasks_ = lab.at("tasks");
  for (const Json& task : tasks_) task_->addItem(qt(task.at("file")));
  show_handout();
}

void HandoutPage::show_handout() {
  if (workspace_.empty())
    return show_markdown(*handout_,
                         gpulab::tr("A workspace is a folder with a lab's handout and a file for "
                                    "each task. Press **Start a workspace** to make one."),
                         {});
  // The lab's own may be in the user's language, where the workspace's copy is not.
  const fs::path copy = workspace_ / "handout.md";
  const fs::path file =
      !lab_folder_.empty() && fs::exists(handout_in(lab_folder_)) ? handout_in(lab_folder_) : copy;
  try {
    const bool is_there = fs::exists(file) && (file != copy || lies_within(copy, workspace_));
    show_markdown(*handout_,
                  is_there ? read_markdown(file) : gpulab::tr("This lab has no handout."),
                  workspace_);
  } catch (const Error& error) {
    handout_->setPlainText(qt(translated(error.what())));
  }
}

void HandoutPage::show_hints() {
  hints_->clear();
  hint_action_->setEnabled(false);
  if (task_->currentIndex() < 0) return;
  const Json& task = tasks_.at(static_cast<std::size_t>(task_->currentIndex()));
  const Strings hints = task.at("hints");
  const std::size_t shown = hints_shown_[task_->currentIndex()];
  std::string text = tr_in_lab(lab_folder_, task.at("help"));
  for (std::size_t h = 0; h < shown; ++h)
    text += "\n\n" + gpulab::tr("Hint {number} of {count}: {hint}",
                                {{"number", std::to_string(h + 1)},
                                 {"count", std::to_string(hints.size())},
                                 {"hint", tr_in_lab(lab_folder_, hints.at(h))}});
  hints_->setPlainText(qt(text));
  hint_action_->setEnabled(shown < hints.size());
}

void HandoutPage::changeEvent(QEvent* event) {
  // By then its children have the palette too.
  if (event->type() == QEvent::PaletteChange)
    QMetaObject::invokeMethod(this, &HandoutPage::show_handout, Qt::QueuedConnection);
}

}  // namespace gpulab
