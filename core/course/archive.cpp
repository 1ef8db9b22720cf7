#include "course/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <ctime>
#include <memory>

#include "base/error.hpp"

namespace gpulab {
namespace {

// libarchive converts names through the thread's locale, and ours are UTF-8.
class Utf8Names {
 public:
  Utf8Names() = default;
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { freelocale(uselocale(before_)); }

 private:
  locale_t before_ = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr));
};

la_ssize_t append_bytes(archive*, void* bytes, const void* data, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

void write_archive(const fs::path& file, const Contents& contents) {
  const Utf8Names names;
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](auto status) {
    if (status < ARCHIVE_WARN) throw Error("cannot write {}: {}", file.string(), archive_error_string(writer.get()));
  };
  require(archive_write_set_format_filter_by_ext_def(writer.get(), file.c_str(), ".zip"));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  require(archive_write_open(writer.get(), &bytes, nullptr, append_bytes, nullptr));
  for (const auto& [name, text] : contents) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (text.starts_with("#!") ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(text));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    require(archive_write_header(writer.get(), entry.get()));
    require(archive_write_data(writer.get(), text.data(), text.size()));
  }
  require(archive_write_close(writer.get()));
  write_file(file, bytes);
}

}  // namespace gpulab
