#include "window/profile_page.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSplitter>
#include <QTabWidget>
#include <QTextBrowser>
#include <QToolButton>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "data/lanes.hpp"
#include "document/formats.hpp"
#include "drawing/export.hpp"
#include "drawing/qt_text.hpp"
#include "drawing/warp_picture.hpp"
#include "profile/gpu_model.hpp"
#include "profile/profile_file.hpp"
#include "profile/profile_tables.hpp"
#include "window/icons.hpp"
#include "window/labels.hpp"

namespace gpulab {
namespace {

std::string html_of(const std::vector<Block>& blocks) {
  std::string html = "<style>td, th { padding: 1px 6px; }</style>";
  for (const Block& each : blocks) html += block_html(each);
  return html;
}

std::string summary_html(const Profile& profile, const KernelProfile* kernel) {
  std::vector<Block> blocks;
  for (const std::string& note : profile.notes)
    blocks.emplace_back(block::Paragraph{translated(note)});
  if (kernel) blocks.emplace_back(block::Paragraph{join(summary_of(profile, *kernel), " ")});
  Strings advice = kernel ? kernel->advice : Strings();
  append(advice, profile.advice);
  for (std::string& text : advice) text = translated(text);
  if (!advice.empty())
    append(blocks, {block::Heading{tr("What to try next"), 4}, block::Bullets{advice}});
  return html_of(blocks);
}

std::string tables_html(const Profile& profile, const KernelProfile* kernel) {
  std::vector<Block> blocks;
  if (kernel && kernel->best_counts()) blocks.emplace_back(counts_table(*kernel));
  for (Table& table : other_tables(profile)) blocks.emplace_back(std::move(table));
  return html_of(blocks);
}

// It is drawn at twice the size.
void append_picture(QTextBrowser& page, const QImage& picture) {
  const double ratio = page.devicePixelRatioF();
  QImage fitted =
      picture.scaledToWidth(qRound(ratio * picture.width() / 2), Qt::SmoothTransformation);
  fitted.setDevicePixelRatio(ratio);
  QTextCursor cursor(page.document());
  cursor.movePosition(QTextCursor::End);
  cursor.insertBlock();
  cursor.insertImage(fitted);
}

}  // namespace

ProfilePage::ProfilePage()
    : profile_action(new QAction(icon(Icon::profile), qtr("&Profile"), this)),
      status_(message_label("profile_status",
                            qtr("Open a workspace, or a file from `gpulab profile -o`."))),
      gpu_(new QComboBox),
      kernels_(new QComboBox),
      settings_(new QLineEdit),
      source_(new HeatView),
      summary_(new QTextBrowser),
      line_(new QTextBrowser),
      tables_(new QTextBrowser) {
  profile_action->setShortcut(Qt::Key_F8);
  profile_action->setEnabled(false);
  gpu_->addItem(qtr("Estimate for the usual GPU"));
  for (const std::string& name : gpu_model_names()) gpu_->addItem(qt(name), qt(name));
  settings_->setPlaceholderText(qtr("another size, as KEY=VALUE"));
  kernels_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  const std::map<const char*, QWidget*> names = {{"profile_settings", settings_},
                                                 {"kernels", kernels_},
                                                 {"heat", source_},
                                                 {"profile_summary", summary_},
                                                 {"profile_line", line_}};
  for (const auto& [name, widget] : names) widget->setObjectName(name);

  auto* bar = new QHBoxLayout;
  bar->addWidget(button_for(profile_action, "profile"));
  bar->addWidget(gpu_);
  bar->addWidget(settings_, 1);
  bar->addWidget(kernels_, 2);
  auto* details = new QTabWidget;
  details->addTab(line_, qtr("The chosen line"));
  details->addTab(tables_, qtr("Counts, copies and rungs"));
  auto* parts = new QSplitter(Qt::Vertical);
  for (QWidget* part : std::initializer_list<QWidget*>{summary_, source_, details})
    parts->addWidget(part);
  parts->setSizes({2700, 2800, 4000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(bar);
  layout->addWidget(status_);
  layout->addWidget(parts, 1);

  connect(profile_action, &QAction::triggered, this, &ProfilePage::start);
  connect(settings_, &QLineEdit::returnPressed, profile_action, &QAction::trigger);
  connect(kernels_, &QComboBox::currentIndexChanged, this, &ProfilePage::show_choice);
  connect(source_, &QTreeWidget::currentItemChanged, this, &ProfilePage::show_line);
  process_.on_message = [this](const std::string& line) { status_->setText(qt(line)); };
  process_.on_finished = [this](const auto& outcome) { end(outcome); };
}

void ProfilePage::set_workspace(const fs::path& folder) {
  folder_ = fs::absolute(folder);
  profile_action->setEnabled(!process_.running());
  try {
    show_profiles(read_saved_profiles(folder_));
    if (profiles_.empty()) status_->setText(qtr("Press Profile."));
  } catch (const Error& error) {
    status_->setText(qt(translated(error.what())));
  }
}

void ProfilePage::start() {
  Strings arguments = {"profile", "."};
  if (gpu_->currentIndex() > 0) append(arguments, {"--gpu", gpu_->currentText().toStdString()});
  const QString settings = settings_->text().replace(QRegularExpression(R"(\s*=\s*)"), "=");
  for (const std::string& setting : split(settings.toStdString(), " "))
    arguments.push_back("--set=" + setting);
  profile_action->setEnabled(false);
  status_->setText(qtr("Profiling..."));
  process_.start(arguments, folder_);
}

void ProfilePage::end(const GpulabProcess::Outcome& outcome) {
  set_workspace(folder_);
  if (!outcome.messages.empty()) status_->setText(qt(outcome.messages));
}

void ProfilePage::show_profiles(Profiles profiles) {
  const QString chosen = kernels_->currentText();
  choices_.clear();
  kernels_->clear();
  profiles_ = std::move(profiles);
  QStringList names;
  for (const Profile& profile : profiles_) {
    for (const KernelProfile& kernel : profile.kernels) {
      choices_.push_back({.profile = &profile, .kernel = &kernel});
      names.push_back(qt(profile.file + ": " + kernel.signature));
    }
    if (!profile.kernels.empty()) continue;
    choices_.push_back({.profile = &profile});
    names.push_back(qt(profile.file));
  }
  kernels_->addItems(names);
  const auto with_kernel = std::ranges::find_if(choices_, &Choice::kernel);
  if (with_kernel != choices_.end())
    kernels_->setCurrentIndex(static_cast<int>(with_kernel - choices_.begin()));
  kernels_->setCurrentText(chosen);
}

void ProfilePage::show_choice(int index) {
  if (index < 0) {
    source_->show_lines({}, nullptr);
    summary_->clear();
    tables_->clear();
    return;
  }
  const auto& [profile, kernel] = choices_.at(static_cast<std::size_t>(index));
  status_->setText(qt(headline_of(*profile)));
  summary_->setHtml(qt(summary_html(*profile, kernel)));
  tables_->setHtml(qt(tables_html(*profile, kernel)));
  if (!profile->timeline.empty()) append_picture(*tables_, chart_image(timeline_of(*profile)));
  source_->show_lines(*profile, kernel ? kernel->best_counts() : nullptr);
}

void ProfilePage::show_line() {
  const LineProfile* line = source_->chosen_line();
  if (!line) return line_->clear();
  const std::string remarks = fmt::format("{}: {}.", line->place.text(), remarks_on(line->counts));
  if (!line->warp) return line_->setPlainText(qt(remarks));
  const WarpMap map = map_of(*line->warp);
  line_->setPlainText(qt(remarks + '\n' + map.caption));
  append_picture(*line_, warp_picture(map));
}

}  // namespace gpulab
