#include "window/run_list.hpp"

#include "base/places.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {

RunList::RunList() {
  setObjectName("runs");
  setSelectionMode(ExtendedSelection);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setTextElideMode(Qt::ElideMiddle);
  connect(this, &QListWidget::itemSelectionChanged, this, &RunList::load_selected);
}

bool RunList::is_example(const fs::path& file) {
  return fs::absolute(file).parent_path() == share_folder() / "examples";
}

QListWidgetItem* RunList::item_for(const fs::path& file) {
  const QString path = qt(fs::absolute(file).lexically_normal());
  for (int row = 0; row < count(); ++row) {
    if (item(row)->data(Qt::UserRole) == path) return item(row);
  }
  auto* added = new QListWidgetItem(
      is_example(file) ? qtr("Example: {name}", {{"name", file.stem()}}) : qt(file.stem()));
  added->setData(Qt::UserRole, path);
  added->setToolTip(as_rich_text(is_example(file) ? qtr("Recorded on another machine") : path));
  insertItem(is_example(file) ? count() : 0, added);
  return added;
}

void RunList::add_folder(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".json"; });
  std::error_code gone;
  if (!is_example(folder / "any"))
    std::ranges::stable_sort(files, {},
                             [&](const fs::path& file) { return fs::last_write_time(file, gone); });
  for (const auto& file : files) item_for(file);
}

void RunList::open(const std::vector<fs::path>& files) {
  {
    const QSignalBlocker once(this);
    clearSelection();
    for (const auto& file : files) setCurrentItem(item_for(file), QItemSelectionModel::Select);
  }
  load_selected();
}

void RunList::keep_only_examples() {
  ++latest_request_;
  const QSignalBlocker unchosen(this);
  clearSelection();
  for (int row = count(); row-- > 0;) {
    if (!is_example(item(row)->data(Qt::UserRole).toString().toStdString())) delete takeItem(row);
  }
}

void RunList::load_selected() {
  std::vector<fs::path> files;
  for (const auto* each : selectedItems())
    files.emplace_back(each->data(Qt::UserRole).toString().toStdString());
  if (files.empty()) return;
  readers_.start([this, files, request = ++latest_request_] {
    SharedRuns runs;
    Strings complaints;
    for (const auto& file : files) {
      try {
        runs.push_back(std::make_shared<const Results>(read_results(file)));
      } catch (const std::exception& error) {
        complaints.emplace_back(error.what());
      }
    }
    QMetaObject::invokeMethod(this, [this, request, runs, complaints] {
      if (request != latest_request_) return;
      if (!runs.empty()) emit loaded(runs);
      if (!complaints.empty()) emit complained(join(complaints, "\n"));
    });
  });
}

}  // namespace gpulab
