#pragma once

#include <optional>

#include "report/report.hpp"

class QWidget;

namespace gpulab {

// Asks for a report's title, author, form and notes. Nothing if the user cancels.
std::optional<ReportRequest> ask_for_report(QWidget* parent, const fs::path& workspace);

}  // namespace gpulab
