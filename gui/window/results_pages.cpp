#include "window/results_pages.hpp"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTableView>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "drawing/export.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

// Runs may sweep different settings, so their columns are matched by name.
Table stacked(const Runs& runs, const std::string& baseline) {
  if (runs.size() == 1) return summary_table(*runs[0], baseline);
  Table all{runs[0]->shown_title(), {tr("run")}, {}, {}, {}};
  for (const auto* results : runs) {
    const Table one = summary_table(*results, baseline);
    for (const auto& column : one.columns) add_once(all.columns, column);
    for (const auto& note : one.notes) add_once(all.notes, note);
    for (const auto& cells : one.rows) {
      auto& row = all.rows.emplace_back(all.columns.size());
      row[0].text = results->file.stem();
      for (std::size_t c = 0; c < cells.size(); ++c)
        row[static_cast<std::size_t>(std::ranges::find(all.columns, one.columns[c]) -
                                     all.columns.begin())] = cells[c];
    }
  }
  for (auto& row : all.rows) row.resize(all.columns.size());
  return all;
}

}  // namespace

ResultsPages::ResultsPages()
    : controls_(new ChartControls),
      chart_(new ChartView),
      table_(new QTableView),
      notes_(new QPlainTextEdit),
      images_(new ImagePage) {
  setObjectName("pages");
  chart_->setObjectName("chart_view");
  auto* chart_page = new QWidget;
  auto* layout = new QVBoxLayout(chart_page);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(controls_);
  layout->addWidget(chart_, 1);

  table_->setObjectName("table");
  table_->setModel(&model_);
  table_->setAlternatingRowColors(true);
  table_->verticalHeader()->hide();
  table_->horizontalHeader()->setResizeContentsPrecision(200);
  table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  notes_->setReadOnly(true);
  auto* table_page = new QSplitter(Qt::Vertical);
  table_page->addWidget(table_);
  table_page->addWidget(notes_);
  table_page->setSizes({4000, 1000});

  addTab(chart_page, qtr("Chart"));
  addTab(table_page, qtr("Table"));
  addTab(images_, qtr("Image"));
  own_pages_ = {chart_page, table_page, images_};
  // Other pages have text of their own to copy.
  for (QWidget* page : own_pages_)
    page->addAction({}, QKeySequence::Copy, [this] { copy(); })
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  clear_runs();
  connect(controls_, &ChartControls::changed, this, &ResultsPages::redraw);
  connect(this, &QTabWidget::currentChanged, this, &ResultsPages::fill_table);
  soon_.setSingleShot(true);
  soon_.callOnTimeout([this] { set_runs(coming_); });
}

Runs ResultsPages::runs() const {
  if (runs_.empty()) throw Error("There are no results yet. Run a lab, or open a results file.");
  Runs runs;
  for (const auto& results : runs_) runs.push_back(results.get());
  return runs;
}

void ResultsPages::set_runs(SharedRuns runs) {
  soon_.stop();
  runs_ = std::move(runs);
  controls_->set_runs(this->runs());
  images_->set_runs(this->runs());
  redraw();
}

void ResultsPages::clear_runs() {
  soon_.stop();
  runs_.clear();
  chart_->set_chart({.notice = gpulab::tr("Run a lab, or open a results file.")});
  model_.set_table({});
  notes_->clear();
  images_->set_runs({});
}

void ResultsPages::raise_results() {
  if (!shows_results()) setCurrentWidget(own_pages_[0]);
}

void ResultsPages::follow(const std::shared_ptr<const Results>& so_far) {
  coming_ = {so_far};
  // Drawing takes a core from the run, and the more so the more there is to draw.
  if (!soon_.isActive()) soon_.start(300 + static_cast<int>(so_far->measurements.size()));
}

void ResultsPages::redraw() {
  if (runs_.empty()) return;
  try {
    chart_->set_chart(make_chart(runs(), controls_->request()));
  } catch (const Error& error) {
    chart_->set_chart({.notice = translated(error.what())});
  }
  fill_table();
}

void ResultsPages::fill_table() {
  if (runs_.empty() || !currentWidget()->isAncestorOf(table_)) return;
  model_.set_table(stacked(runs(), baseline()));
  model_.sort(table_->horizontalHeader()->sortIndicatorSection(),
              table_->horizontalHeader()->sortIndicatorOrder());
  table_->resizeColumnsToContents();
  notes_->setPlainText(qt(model_.table().title + '\n' + join(model_.table().notes, "\n") + '\n' +
                          variant_remarks(*runs_[0])));
}

void ResultsPages::copy() const {
  if (!currentWidget()->isAncestorOf(table_)) {
    QGuiApplication::clipboard()->setImage(chart_image(chart_->chart()));
    return;
  }
  // A spreadsheet may be where this is pasted.
  Table inert = model_.table();
  std::string text = join(inert.columns, "\t") + '\n';
  for (auto& row : inert.rows) {
    for (auto& cell : row)
      text += (cell.text = cell.number ? cell.text : spreadsheet_text(cell.text)) +
              (&cell == &row.back() ? '\n' : '\t');
  }
  inert.title.clear();
  inert.notes.clear();
  auto* contents = new QMimeData;
  contents->setText(qt(text));
  contents->setHtml(qt(gpulab::render(inert, TableFormat::html)));
  QGuiApplication::clipboard()->setMimeData(contents);
}

void ResultsPages::export_chart(const fs::path& file) const {
  save_chart(make_chart(runs(), controls_->request()), file);
}

void ResultsPages::export_table(const fs::path& file) const {
  const std::string format = gpulab::lower(file.extension().string());
  if (format == ".csv") {
    std::vector<Results> copies;
    for (const auto* results : runs()) copies.push_back(*results);
    write_file(file,
               "\uFEFF" + gpulab::render(data_table(copies, baseline()),
                                         TableFormat::csv));  // Excel needs the mark to read UTF-8
    return;
  }
  if (format != ".md" && format != ".tex")
    throw Error("{}: a table's name must end in .csv, .md or .tex", file.string());
  write_file(file, gpulab::render(stacked(runs(), baseline()),
                                  format == ".md" ? TableFormat::markdown : TableFormat::latex));
}

}  // namespace gpulab
