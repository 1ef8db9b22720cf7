#include "course/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>

#include <climits>
#include <clocale>
#include <ctime>
#include <memory>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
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

// Windows allows 255 characters in a name, and Linux as many bytes. The end says what the file is,
// and the start whose.
fs::path with_short_names(const fs::path& name) {
  constexpr std::size_t kept_start = 180, kept_end = 50;
  fs::path shortened;
  for (const std::string part : name.lexically_normal()) {
    if (part.size() <= NAME_MAX) {
      shortened /= part;
      continue;
    }
    const auto boundary_before = [&](std::size_t at) {
      while (at > 0 && (part[at] & 0xc0) == 0x80) --at;  // inside a character of UTF-8
      return at;
    };
    shortened /= part.substr(0, boundary_before(kept_start)) + '~' + sha256(part).substr(0, 6) +
                 part.substr(boundary_before(part.size() - kept_end)).substr(0, kept_end + 4);
  }
  return shortened;
}

class Unpacker {
 public:
  Unpacker(const fs::path& file, fs::path folder, Allowance& allowance, UnpackOptions options)
      : shown_(file.filename()),
        folder_(std::move(folder)),
        limit_(allowance),
        allowance_(allowance),
        options_(std::move(options)) {
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_xz,
                               archive_read_support_filter_bzip2, archive_read_support_format_zip,
                               archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5})
      support(reader_.get());
    if (!options_.encoding.empty())
      archive_read_set_format_option(reader_.get(), nullptr, "hdrcharset",
                                     options_.encoding.c_str());
    input_ = Descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!input_) throw Error("cannot read {}: {}", file.string(), last_error());
    if (archive_read_open_fd(reader_.get(), input_.get(), 1 << 16) < 0) fail();
  }

  std::vector<EntryFault> run() {
    for (;;) {
      archive_entry* entry = nullptr;
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return faults_;
      throw_if_interrupted();
      if (status < ARCHIVE_WARN) fail();
      add(entry);
    }
  }

 private:
  std::string cause() const {
    const char* text = archive_error_string(reader_.get());
    return trim(text ? text : "it is damaged");
  }

  [[noreturn]] void fail() const { throw BadArchive("{} cannot be unpacked: {}", shown_, cause()); }

  void charge(double bytes, int files) {
    if (bytes > allowance_.bytes)
      throw ArchiveOverLimit("{} is refused: it unpacks to more than {}", shown_,
                             format_bytes(limit_.bytes));
    if (files > allowance_.files)
      throw ArchiveOverLimit("{} is refused: it holds more than {}", shown_,
                             translatable_count("{} file", "{} files", limit_.files));
    allowance_.bytes -= bytes;
    allowance_.files -= files;
  }

  void add(archive_entry* entry) {
    const char* stored = archive_entry_pathname(entry);
    if (!stored && !options_.encoding.empty())
      throw BadArchive("{} has a name that is not in {}", shown_, options_.encoding);
    const fs::path given = replace_all(stored ? stored : "", "\\", "/");
    const auto declared = static_cast<double>(archive_entry_size(entry));
    const bool escapes = given.is_absolute() || has(given, "..");
    const Take take = escapes ? Take::nothing : options_.take(given, declared);
    if (take != Take::whole) pass_over(declared);
    if (escapes) {
      charge(0, 1);
      faults_.push_back({given, given.string() + " would unpack outside its folder"});
    }
    if (take == Take::nothing) return;
    charge(take == Take::whole ? declared : 0, 1);
    const fs::path name = with_short_names(given);
    const bool is_file = archive_entry_filetype(entry) == AE_IFREG && name.has_filename();
    const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
    if (!make_room(name, is_folder ? name : name.parent_path(), is_file) || !is_file) return;
    write_new_file(folder_ / name, "");
    if (take == Take::whole) {
      write_data(name, declared);
    } else {
      faults_.push_back(
          {name, fmt::format("{} is left out: it has {}", name.string(), format_bytes(declared))});
    }
  }

  // Only a zip can be skipped through. The others are decompressed to find the next entry.
  void pass_over(double bytes) {
    constexpr double cost_beside_writing = 0.05;
    if (archive_format(reader_.get()) != ARCHIVE_FORMAT_ZIP) charge(cost_beside_writing * bytes, 0);
  }

  // False if the name cannot be had. Of two entries of one name the later counts, as with tar.
  bool make_room(const fs::path& name, const fs::path& above, bool is_file) {
    constexpr std::size_t longest_path = 1000;
    std::error_code error;
    if (name.native().size() <= longest_path) fs::create_directories(folder_ / above, error);
    if (name.native().size() > longest_path || error == std::errc::not_a_directory ||
        error == std::errc::file_exists || (is_file && fs::is_directory(folder_ / name))) {
      faults_.push_back(
          {name, name.string().substr(0, 100) + " is left out: no file can have that path"});
      return false;
    }
    if (error) throw Error("cannot unpack {}: {}", shown_, error.message());
    if (is_file && fs::remove(folder_ / name))
      faults_.push_back({name, name.string() + " is there twice, and the later counts"});
    return true;
  }

  // An entry may hold more than it declares, and that is charged as it comes. One that is not
  // whole is left empty.
  void write_data(const fs::path& name, double declared) {
    const Descriptor out(open((folder_ / name).c_str(), O_WRONLY | O_CLOEXEC));
    std::array<char, 1 << 16> block;
    for (double left = declared;;) {
      const la_ssize_t count = archive_read_data(reader_.get(), block.data(), block.size());
      if (count == 0) return;
      const double excess = std::max(0.0, static_cast<double>(count) - left);
      if (count < 0 || excess > allowance_.bytes) fs::resize_file(folder_ / name, 0);
      if (count == ARCHIVE_FATAL) fail();
      if (count < 0) {
        faults_.push_back({.name = name,
                           .why = translatable("{} cannot be unpacked: {}", name.string(), cause()),
                           .is_damaged = true});
        return;
      }
      charge(excess, 0);
      left = std::max(0.0, left - static_cast<double>(count));
      if (!write_all(out.get(), {block.data(), static_cast<std::size_t>(count)}))
        throw Error("cannot unpack {}: {}", shown_, last_error());
    }
  }

  std::string shown_;
  fs::path folder_;
  Allowance limit_;
  Allowance& allowance_;
  UnpackOptions options_;
  Descriptor input_;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(),
                                                                 archive_read_free};
  std::vector<EntryFault> faults_;
};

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

std::vector<EntryFault> unpack_archive(const fs::path& file, const fs::path& folder,
                                       Allowance& allowance, const UnpackOptions& options) {
  const Utf8Names names;
  return Unpacker(file, folder, allowance, options).run();
}

}  // namespace gpulab
