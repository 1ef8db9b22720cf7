#include "window/notes_editor.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"
#include "prose/parse.hpp"
#include "window/labels.hpp"
#include "work/confinement.hpp"

namespace gpulab {

NotesEditor::NotesEditor() : body_(new QPlainTextEdit), trouble_(message_label("notes_trouble")) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  for (const auto& [label, member] : {std::pair{msgid("Name"), &Byline::name},
                                      {msgid("Student number"), &Byline::number},
                                      {msgid("Class"), &Byline::group}}) {
    auto* field = new QLineEdit;
    field->setObjectName(label);
    const auto column = static_cast<int>(fields_.size());
    grid->addWidget(new QLabel(qtr(label)), 0, column);
    grid->addWidget(field, 1, column);
    fields_.emplace_back(field, member);
    connect(field, &QLineEdit::textEdited, [this] { is_edited_ = true; });
  }
  body_->setObjectName("notes");
  grid->addWidget(body_, 2, 0, 1, -1);
  grid->addWidget(trouble_, 3, 0, 1, -1);
  trouble_->setStyleSheet("color: #e5484d;");
  trouble_->hide();
  allow_typing(false);
  connect(body_, &QPlainTextEdit::textChanged, [this] { is_edited_ = true; });
  every_second_.callOnTimeout([this] { synchronize(); });
  every_second_.start(1000);
}

void NotesEditor::set_workspace(const fs::path& folder) {
  synchronize();
  file_ = folder / "notes.md";
  as_in_file_.clear();
  load();
  trouble_->hide();
  synchronize();
}

std::string NotesEditor::text_in_file() const {
  if (!fs::exists(file_.parent_path()))
    throw Error("{} has been moved or deleted. Open the workspace where it is now.",
                file_.parent_path().string());
  if (!lies_within(file_, file_.parent_path()))
    throw Error("{} leads out of the workspace", file_.string());
  return fs::exists(file_) ? read_markdown(file_) : "";
}

bool NotesEditor::synchronize() {
  if (file_.empty()) return true;
  try {
    if (is_edited_) {
      save();
    } else if (const std::string text = text_in_file(); text != as_in_file_) {
      as_in_file_ = text;
      load();
    }
    if (std::exchange(has_failed_, false)) trouble_->hide();
    allow_typing(true);
    return true;
  } catch (const Error& error) {
    trouble_->setText(qt(translated(error.what())));
    trouble_->show();
    has_failed_ = true;
    allow_typing(is_edited_);  // what cannot be read must not be written over
    return !is_edited_;
  }
}

void NotesEditor::allow_typing(bool is_allowed) {
  body_->setEnabled(is_allowed);
  for (const auto& [field, member] : fields_) field->setEnabled(is_allowed);
}

void NotesEditor::load() {
  const Notes notes = parse_notes(as_in_file_);
  for (const auto& [field, member] : fields_) field->setText(qt(notes.student.*member));
  const int position = body_->textCursor().position();
  body_->setPlainText(qt(notes.body));
  QTextCursor cursor = body_->textCursor();
  cursor.setPosition(std::min(position, body_->document()->characterCount() - 1));
  body_->setTextCursor(cursor);
  is_edited_ = false;
}

void NotesEditor::save() {
  if (const std::string theirs = text_in_file(); theirs != as_in_file_ && !theirs.empty()) {
    const fs::path aside =
        file_.parent_path() / fmt::format("notes-{}.md", sha256(theirs).substr(0, 6));
    write_file(aside, theirs);
    trouble_->setText(
        qtr("Another program changed notes.md at the same time. Its version is kept as {file}.",
            {{"file", aside.filename()}}));
    trouble_->show();
  }
  Notes notes{.body = body_->toPlainText().toStdString()};
  for (const auto& [field, member] : fields_) notes.student.*member = field->text().toStdString();
  const std::string text = notes_text(notes);
  write_file(file_, text);
  as_in_file_ = text;
  is_edited_ = false;
}

}  // namespace gpulab
