#pragma once

#include <optional>

#include "report/report.hpp"

class QComboBox;
class QWidget;

namespace gpulab {

// The shipped templates, and room for a file's name. It remembers the choice.
QComboBox* template_box();
std::string chosen_template(const QComboBox& box);

// Asks for a report's title, author, form and notes. Nothing if the user cancels.
std::optional<ReportRequest> ask_for_report(QWidget* parent);

}  // namespace gpulab
