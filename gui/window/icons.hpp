#pragma once

#include <QIcon>
#include <cstdint>

class QAction;
class QToolButton;

namespace gpulab {

enum class Icon : std::uint8_t {
  start,
  open,
  check,
  profile,
  run,
  stop,
  edit,
  hint,
  preview,
  save,
  submit,
  passed,
  failed,
  warning,
  note
};

// Drawn in the colour of the text at that moment. A style's own icons are black, also in the dark.
QIcon icon(Icon which);

QToolButton* button_for(QAction* action, const char* name);

}  // namespace gpulab
