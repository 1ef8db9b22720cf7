#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "base/error.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

Descriptor create_file(const fs::path& path, int flags) {
  std::error_code no_folder;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), no_folder);
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666));
  if (!file && errno == ENOENT && no_folder) errno = no_folder.value();
  return file;
}

[[noreturn]] void fail_to_write(const fs::path& target, const fs::path& leftover) {
  const std::string cause = last_error();
  if (!leftover.empty()) unlink(leftover.c_str());
  throw Error("cannot write {}: {}", target.string(), cause);
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

std::string last_error() { return std::generic_category().message(errno); }

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(fd, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

std::string read_file(const fs::path& path, std::uintmax_t limit) {
  // A socket, which is what some programs give a child, cannot be opened by that name.
  const Descriptor file(path == "/dev/stdin" ? dup(STDIN_FILENO)
                                             : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status = {};
  if (!file || fstat(file.get(), &status) != 0)
    throw Error("cannot read {}: {}", path.string(), last_error());
  std::string bytes;
  std::array<char, 1 << 16> block;
  // A pipe declares no size, so what was read counts too.
  const auto declared = static_cast<std::uintmax_t>(status.st_size);
  while (declared <= limit && bytes.size() <= limit) {
    const ssize_t count = read(file.get(), block.data(), block.size());
    if (count < 0) throw Error("cannot read {}: {}", path.string(), last_error());
    if (count == 0) return bytes;
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  throw Error("{} is larger than the limit of {}", path.string(),
              format_bytes(static_cast<double>(limit)));
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::is_other(path, absent)) {  // a pipe or /dev/null must be written, not replaced
    if (!write_all(create_file(path, 0).get(), bytes)) fail_to_write(path, {});
    return;
  }
  const fs::path target = fs::is_symlink(path, absent) ? fs::weakly_canonical(path) : path;
  const fs::path draft =
      target.parent_path() / fmt::format(".gpulab-{:08x}.tmp", std::random_device()());
  const Descriptor file = create_file(draft, O_EXCL);
  const bool on_disk = file && write_all(file.get(), bytes) && fdatasync(file.get()) == 0;
  if (!on_disk) fail_to_write(path, draft);
  if (rename(draft.c_str(), target.c_str()) != 0) fail_to_write(path, draft);
}

bool write_new_file(const fs::path& path, std::string_view bytes) {
  const Descriptor file = create_file(path, O_EXCL);
  if (!file && errno == EEXIST) return false;
  if (!file) fail_to_write(path, {});
  if (!write_all(file.get(), bytes)) fail_to_write(path, path);
  return true;
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code unreadable;
  std::vector<fs::path> entries(fs::directory_iterator(folder, unreadable), {});
  std::ranges::sort(entries);
  return entries;
}

TempFolder::TempFolder(const fs::path& parent) {
  std::string pattern = fs::absolute(parent / "gpulab-XXXXXX");
  if (!mkdtemp(pattern.data()))
    throw Error("cannot make a folder in {}: {}", parent.string(), last_error());
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

WriteLock::WriteLock(const fs::path& target)
    : path_(target.parent_path() / ("." + target.filename().string() + ".lock")),
      fd_(create_file(path_, 0)) {
  if (!fd_) fail_to_write(target, {});
  // Some cluster file systems have no locks; only a lock that is really held stops us.
  if (flock(fd_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error("another gpulab is writing {}. Wait for it, or choose another name with -o.",
                target.string());
  }
}

WriteLock::~WriteLock() { unlink(path_.c_str()); }

}  // namespace gpulab
