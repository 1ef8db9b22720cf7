#include "course/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <ctime>
#include <fstream>
#include <memory>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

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
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto require = [&](auto status) {
    if (status < ARCHIVE_WARN)
      throw Error("cannot write {}: {}", file.string(), archive_error_string(writer.get()));
  };
  require(archive_write_set_format_filter_by_ext_def(writer.get(), file.c_str(), ".zip"));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  require(archive_write_open(writer.get(), &bytes, nullptr, append_bytes, nullptr));
  for (const auto& [name, text] : contents) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    const bool is_program = text.starts_with("#!") || text.starts_with("\177ELF");
    archive_entry_set_mode(entry.get(), AE_IFREG | (is_program ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(text));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    require(archive_write_header(writer.get(), entry.get()));
    require(archive_write_data(writer.get(), text.data(), text.size()));
  }
  require(archive_write_close(writer.get()));
  write_file(file, bytes);
}

bool is_archive(const fs::path& file) {
  const std::string name = lower(file.filename().string());
  return std::ranges::any_of(
      std::array{".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2", ".7z", ".rar"},
      [&](const char* end) { return name.ends_with(end); });
}

void unpack_archive(const fs::path& file, const fs::path& folder, Allowance& allowance,
                    const std::function<bool(const fs::path&)>& wanted) {
  const Utf8Names names;
  const std::string shown = file.filename();
  const Allowance limit = allowance;
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                      archive_read_free);
  const auto require = [&](auto status) {
    const char* cause = archive_error_string(reader.get());
    if (status < 0)
      throw Error("{} cannot be unpacked: {}", shown, trim(cause ? cause : "it is damaged"));
    return status;
  };
  const auto charge = [&](double bytes, int files) {
    allowance.bytes -= bytes;
    allowance.files -= files;
    if (allowance.bytes < 0)
      throw Error("{} is refused: it unpacks to more than {}", shown, format_bytes(limit.bytes));
    if (allowance.files < 0)
      throw Error("{} is refused: it holds more than {}", shown, plural(limit.files, "file"));
  };
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_xz,
                             archive_read_support_filter_bzip2, archive_read_support_format_zip,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5})
    support(reader.get());
  require(archive_read_open_filename(reader.get(), file.c_str(), 1 << 16));
  for (;;) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF) return;
    throw_if_interrupted();
    require(status == ARCHIVE_WARN ? 0 : status);  // a name in an unknown encoding
    const char* stored = archive_entry_pathname(entry);
    const fs::path name = replace_all(stored ? stored : "", "\\", "/");
    if (name.is_absolute() || has(name, ".."))
      throw Error("{} is refused: {} would unpack outside its folder", shown, name.string());
    const auto declared = static_cast<double>(archive_entry_size(entry));
    charge(declared, 1);
    if (archive_entry_filetype(entry) == AE_IFDIR) fs::create_directories(folder / name);
    if (archive_entry_filetype(entry) != AE_IFREG || !name.has_filename()) continue;
    // A file that is not wanted is left empty: its name still says who handed something in.
    if (!write_new_file(folder / name, ""))
      throw Error("{} is refused: it holds {} twice", shown, name.string());
    if (!wanted(name)) continue;
    std::ofstream out(folder / name, std::ios::binary);
    std::array<char, 1 << 16> block;
    // An entry may hold more than it declares, and that is charged as it comes.
    for (double left = declared;;) {
      const la_ssize_t count = require(archive_read_data(reader.get(), block.data(), block.size()));
      if (count == 0) break;
      charge(std::max(0.0, static_cast<double>(count) - left), 0);
      left = std::max(0.0, left - static_cast<double>(count));
      out.write(block.data(), count).flush();
      if (!out) throw Error("cannot unpack {}: {}", shown, last_error());
    }
  }
}

}  // namespace gpulab
