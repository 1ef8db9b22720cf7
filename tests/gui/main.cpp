#include <gtest/gtest.h>

#include <QApplication>

#include "base/places.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const gpulab::TempFolder home;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("XDG_CONFIG_HOME", home.path().c_str());
  qputenv("XDG_RUNTIME_DIR", home.path().c_str());
  qputenv("GPULAB_PATH", (gpulab::install_prefix() / "tests/labs").c_str());
  qputenv("GPULAB_CACHE", (gpulab::install_prefix() / "tests/cache").c_str());
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  QApplication::setOrganizationName("gpulab");
  const QApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
