// A chart as a file.
#pragma once

#include <QImage>

#include "base/files.hpp"
#include "data/chart.hpp"

namespace gpulab {

// At twice the size, for print and dense screens.
QImage chart_image(const Chart& chart);
std::string png_bytes(const QImage& image);
std::string chart_svg(const Chart& chart);
// The extension chooses the format: .png, .svg or .pdf.
void save_chart(const Chart& chart, const fs::path& file);

}  // namespace gpulab
