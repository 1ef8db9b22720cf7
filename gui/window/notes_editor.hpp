#pragma once

#include <QTimer>
#include <QWidget>

#include "work/notes.hpp"

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace gpulab {

// A workspace's notes.md. It saves as the user types, and follows another editor's changes.
class NotesEditor : public QWidget {
 public:
  NotesEditor();
  void set_workspace(const fs::path& folder);
  // Saves what is typed, or else loads what has changed in the file. False if it cannot be saved.
  bool synchronize();

 private:
  std::string text_in_file() const;
  void allow_typing(bool is_allowed);
  void load();
  void save();

  fs::path file_;
  std::string as_in_file_;  // when it was last loaded or saved
  bool is_edited_ = false, has_failed_ = false;
  std::vector<std::pair<QLineEdit*, std::string Byline::*>> fields_;
  QPlainTextEdit* body_;
  QLabel* trouble_;
  QTimer every_second_;
};

}  // namespace gpulab
