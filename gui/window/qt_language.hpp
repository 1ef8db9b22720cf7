#pragma once

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "drawing/qt_text.hpp"

namespace gpulab {

// For Qt's own buttons and dialogs, while it lives.
class QtLanguage {
 public:
  QtLanguage() {
    if (translator_.load(QLocale(qt(spoken_language())), "qtbase", "_",
                         QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
      QCoreApplication::installTranslator(&translator_);
  }

 private:
  QTranslator translator_;
};

}  // namespace gpulab
