#pragma once

#include <QImage>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// Finds the pictures that Markdown names.
class Pictures {
 public:
  // Names start from `folder`. With a `boundary`, nothing outside that folder is read.
  explicit Pictures(fs::path folder = {}, fs::path boundary = {})
      : folder_(std::move(folder)), boundary_(std::move(boundary)) {}

  // Null if it cannot be shown, and the last of `complaints` then says why.
  QImage find(const std::string& address);

  Strings complaints;
  std::vector<fs::path> files;  // that were read

 private:
  QImage read(const std::string& address);

  fs::path folder_, boundary_;
  int count_ = 0;
};

}  // namespace gpulab
