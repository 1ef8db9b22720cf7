#include "prose/pictures.hpp"

#include <QBuffer>
#include <QImageReader>
#include <QRegularExpression>
#include <QUrl>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "drawing/qt_text.hpp"
#include "work/confinement.hpp"

namespace gpulab {
namespace {

constexpr int most_pictures = 200, longest_side = 2000;
constexpr std::uintmax_t max_picture_bytes = 50'000'000;

QImage decoded(QByteArray bytes) {
  QBuffer buffer(&bytes);
  QImageReader reader(&buffer);
  reader.setAutoTransform(true);  // a telephone stores a photograph on its side
  // Qt would read whatever file an SVG names.
  static const QRegularExpression names_a_file(R"(href\s*=\s*["'](?!#|data:|https?:)|<!ENTITY)");
  if (reader.format().startsWith("svg") && (reader.format() != "svg" || bytes.contains('\0') ||
                                            QString::fromUtf8(bytes).contains(names_a_file)))
    throw Error("it is an SVG that may name other files. Save it as a PNG");
  const QSize size = reader.size();
  if (size.width() > longest_side || size.height() > longest_side)
    reader.setScaledSize(
        size.scaled(longest_side, longest_side, Qt::KeepAspectRatio).expandedTo({1, 1}));
  QImage image = reader.read();
  if (image.isNull()) throw Error("it is no PNG, JPEG, GIF or SVG that can be read");
  return image;
}

}  // namespace

QImage Pictures::read(const std::string& address) {
  if (address.starts_with("data:"))
    return decoded(
        QByteArray::fromBase64(QByteArray::fromStdString(address.substr(address.find(',') + 1))));
  if (address.starts_with("http:") || address.starts_with("https:"))
    throw Error("nothing is fetched from the web. Save it beside the notes");
  // As it is typed, as an editor encodes it, and as on Windows.
  const std::string path = address.substr(address.starts_with("file://") ? 7 : 0);
  for (const std::string& name : {path, QUrl::fromPercentEncoding(qt(path).toUtf8()).toStdString(),
                                  replace_all(path, "\\", "/")}) {
    const fs::path file = folder_ / name;
    if (!boundary_.empty() && !lies_within(file, boundary_))
      throw Error("it is outside the workspace. Copy it in");
    std::error_code absent;
    if (fs::is_regular_file(file, absent))
      return decoded(
          QByteArray::fromStdString(read_file(files.emplace_back(file), max_picture_bytes)));
  }
  throw Error("there is no such file");
}

QImage Pictures::find(const std::string& address) {
  if (++count_ > most_pictures) throw Error("the notes have more than {} pictures", most_pictures);
  try {
    return read(address);
  } catch (const Error& error) {
    constexpr qsizetype longest_shown = 200;
    complaints.push_back(tr("The picture {name} is left out: {reason}.",
                            {{"name", qt(address).left(longest_shown).toStdString()},
                             {"reason", translated(error.what())}}));
    return {};
  }
}

}  // namespace gpulab
