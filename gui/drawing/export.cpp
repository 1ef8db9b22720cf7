#include "drawing/export.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "base/error.hpp"
#include "drawing/chart_scene.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

void paint_on(QPaintDevice& device, ChartScene& scene, double scale = 1) {
  QPainter painter(&device);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  scene.render(&painter, QRectF({}, scene.sceneRect().size() * scale));
}

std::string chart_pdf(const Chart& chart) {
  ChartScene scene(chart);
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(qt(chart.title));
  writer.setResolution(96);
  writer.setPageLayout(
      {QPageSize(scene.sceneRect().size() * 0.75, QPageSize::Point, {}, QPageSize::ExactMatch),
       QPageLayout::Portrait,
       {}});
  paint_on(writer, scene);
  return buffer.data().toStdString();
}

}  // namespace

QImage chart_image(const Chart& chart) {
  ChartScene scene(chart);
  QImage image((scene.sceneRect().size() * 2).toSize(), QImage::Format_RGB32);
  image.fill(Qt::white);
  paint_on(image, scene, 2);
  return image;
}

std::string png_bytes(const QImage& image) {
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data().toStdString();
}

std::string chart_svg(const Chart& chart) {
  ChartScene scene(chart);
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(96);
  generator.setSize(scene.sceneRect().size().toSize());
  generator.setViewBox(scene.sceneRect());
  generator.setTitle("gpulab chart");  // some versions of Qt do not escape it
  generator.setDescription("");
  paint_on(generator, scene);
  return replace_all(buffer.data().toStdString(), "font-family=\"DejaVu Sans\"",
                     "font-family=\"DejaVu Sans, Verdana, sans-serif\"");
}

void save_chart(const Chart& chart, const fs::path& file) {
  const std::string format = lower(file.extension().string());
  if (format != ".png" && format != ".svg" && format != ".pdf")
    throw Error("{}: a chart's name must end in .png, .svg or .pdf", file.string());
  write_file(file, format == ".png"   ? png_bytes(chart_image(chart))
                   : format == ".svg" ? chart_svg(chart)
                                      : chart_pdf(chart));
}

}  // namespace gpulab
