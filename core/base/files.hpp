#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gpulab {

namespace fs = std::filesystem;

// An open file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();
  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

// The text of errno.
std::string last_error();
bool write_all(int fd, std::string_view bytes);

std::string read_file(const fs::path& path, std::uintmax_t limit = UINTMAX_MAX);
// Replaces the file atomically and makes its folder: a reader, a kill or a full disk leaves the old
// or the new whole.
void write_file(const fs::path& path, std::string_view bytes);
// False, with nothing changed, if the file exists.
bool write_new_file(const fs::path& path, std::string_view bytes);
// The entries of a folder, sorted. None if it cannot be read.
std::vector<fs::path> list_folder(const fs::path& folder);

class TempFolder {
 public:
  explicit TempFolder(const fs::path& parent = fs::temp_directory_path());
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();
  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

// Keeps two commands from writing the same file or folder. Throws if another one holds it.
class WriteLock {
 public:
  explicit WriteLock(const fs::path& target);
  WriteLock(const WriteLock&) = delete;
  WriteLock& operator=(const WriteLock&) = delete;
  ~WriteLock();

 private:
  fs::path path_;
  Descriptor fd_;
};

}  // namespace gpulab
