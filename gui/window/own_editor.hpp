// The user's own text editor.
#pragma once

#include "base/files.hpp"

class QWidget;

namespace gpulab {

// The one that was chosen, or else $VISUAL, or else the desktop's. Throws if it does not start.
void open_in_editor(const fs::path& file, int line);
void choose_editor(QWidget* parent);

}  // namespace gpulab
