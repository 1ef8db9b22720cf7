#pragma once

#include <QTabWidget>
#include <functional>

#include "base/json.hpp"
#include "base/text.hpp"

class QFormLayout;
class QPlainTextEdit;
class QScrollArea;

namespace gpulab {

// A config, as a form made from its lab's parameters and as YAML. The text is the truth; the form
// reads and edits it.
class ConfigEditor : public QTabWidget {
 public:
  ConfigEditor();

  // As `gpulab list --json` gives it.
  void add_lab(const Json& lab);
  void set_text(const std::string& text);
  std::string text() const;
  // The lab that the text names, or "".
  std::string lab() const;
  std::string plugin() const;
  bool is_modified() const;
  void mark_saved();
  // Marks the field and the line that gpulab's message names; "" clears them. Returns whether the
  // message can now be read there.
  bool show_complaint(const std::string& message);

  std::function<void()> on_edit;

 private:
  struct Complaint {
    int line = 0, column = 0;
    QString text;
  };

  bool mark_complaint();
  void build_form();
  void add_field(QFormLayout& form, const Strings& path, const std::string& fallback,
                 const std::string& help);
  void add_choice(QFormLayout& form, const Strings& path, const Strings& choices,
                  const std::string& help);
  void add_variants(QFormLayout& form, const Json& lab);
  // `typed` is YAML; "" removes the key.
  void set_value(const Strings& path, const std::string& typed);
  std::string value_at(const Strings& path) const;

  Complaint complaint_;
  Json labs_ = Json::array();
  QScrollArea* form_area_;
  QPlainTextEdit* yaml_;
};

}  // namespace gpulab
