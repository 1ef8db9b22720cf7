#pragma once

#include <chrono>
#include <optional>

#include "base/files.hpp"

namespace gpulab {

// What the file system says of a regular file. Any write changes it.
struct FileStamp {
  std::int64_t bytes = 0;
  std::chrono::nanoseconds modified{};  // mtime, which a program may set
  std::chrono::nanoseconds changed{};   // ctime, which it may not

  std::string text() const;
  bool surely_changed_before(std::chrono::nanoseconds moment) const;
  bool operator==(const FileStamp&) const = default;
};

std::optional<FileStamp> stamp_of(const std::string& path);
// No write from now on is dated earlier than this.
std::chrono::nanoseconds file_clock_now();

}  // namespace gpulab
