#include "toolchain/file_stamp.hpp"

#include <sys/stat.h>

#include <ctime>

#include "base/text.hpp"

namespace gpulab {
namespace {

std::chrono::nanoseconds since_epoch(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::string FileStamp::text() const {
  return fmt::format("{} {} {}", bytes, modified.count(), changed.count());
}

bool FileStamp::surely_changed_before(std::chrono::nanoseconds moment) const {
  using namespace std::chrono_literals;
  // Some file systems round times down to one or two seconds.
  const bool may_be_rounded = changed % 1s == 0ns;
  return changed + (may_be_rounded ? 2s : 0s) < moment;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat entry = {};
  if (lstat(path.c_str(), &entry) != 0) return std::nullopt;
  struct stat file = entry;
  if (S_ISLNK(entry.st_mode) && stat(path.c_str(), &file) != 0) return std::nullopt;
  if (!S_ISREG(file.st_mode)) return std::nullopt;
  // To point a link at another file is a change too.
  return FileStamp{.bytes = file.st_size,
                   .modified = since_epoch(file.st_mtim),
                   .changed = std::max(since_epoch(file.st_ctim), since_epoch(entry.st_ctim))};
}

std::chrono::nanoseconds file_clock_now() {
  timespec now = {};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);  // the kernel dates files by this, up to a tick late
  return since_epoch(now);
}

}  // namespace gpulab
