// A compiler lists the files that it read, but not the places where it looked first and found
// nothing. A header that appears in such a place changes the build, so those places are worked out
// here: /usr/include/sys/time.h was included by some tail of that path, such as sys/time.h, and a
// file of that name in any folder of the search path joins the snapshot. That takes in a few files
// too many, which at worst costs a build.
#include "toolchain/header_snapshot.hpp"

#include <set>
#include <unordered_set>

#include "base/error.hpp"
#include "base/places.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_header_bytes = 100'000'000;

// The folders that -I and its kin name, whether in the same word or in the next.
Strings include_folders_in(const Strings& words) {
  Strings folders;
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const std::string_view flag : {"-I", "-isystem", "-iquote", "--include-path"}) {
      if (!words[i].starts_with(flag)) continue;
      std::string_view value = std::string_view(words[i]).substr(flag.size());
      if (value.starts_with('=')) value.remove_prefix(1);
      if (value.empty() && i + 1 < words.size()) value = words[i + 1];
      append(folders, split(value, ","));
    }
  }
  return folders;
}

// The folders that come before the system's own.
std::set<std::string> search_path_of(const BuildJob& job) {
  Strings folders = {"beside", "/usr/local/include"};
  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"})
    append(folders, split(environment(variable).value_or(""), ":"));
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
    append(folders, include_folders_in(split(environment(variable).value_or(""), " ")));
  for (const BuildStage& stage : job.stages) {
    for (const BuildCommand& command : stage)
      append(folders, include_folders_in(command.arguments));
  }
  return {folders.begin(), folders.end()};
}

// The names in __has_include(...): code can depend on such a file without reading it.
Strings names_tested_in(std::string_view code) {
  constexpr std::string_view test = "__has_include";
  Strings names;
  for (std::size_t at = code.find(test); at != code.npos; at = code.find(test, at + 1)) {
    const std::size_t open = code.find_first_of("\"<\n", at);
    if (open == code.npos || code[open] == '\n') continue;
    const std::size_t close = code.find_first_of("\">\n", open + 1);
    if (close != code.npos) names.emplace_back(code.substr(open + 1, close - open - 1));
  }
  return names;
}

class SnapshotTaker {
 public:
  explicit SnapshotTaker(const BuildJob& job) : links_(job.links()), folders_(search_path_of(job)) {
    for (const auto& [name, text] : job.files) note_tested_names(text);
  }

  void add_file_read(const std::string& path) {
    if (!locate(path)) return;  // the job holds its text
    if (!add_if_present(path)) snapshot_.complete = false;
    for (std::size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1))
      include_names_.insert(path.substr(slash + 1));
    // #include "..." looks first beside the file that it is in.
    if (is_authors_file(path)) folders_.insert(fs::path(path).parent_path());
  }

  HeaderSnapshot finish() {
    const Strings names(include_names_.begin(), include_names_.end());
    for (const auto& folder : folders_) add_candidates(folder, names);
    for (const auto& name : names) {
      if (name.starts_with('/')) add_if_present(name);
    }
    return std::move(snapshot_);
  }

 private:
  // Where a path that starts in the folder of the build leads, unless it stays in that folder.
  std::optional<std::string> locate(const std::string& path) const {
    if (path.starts_with('/')) return path;
    if (path.starts_with("./")) return locate(path.substr(2));
    const std::string first = path.substr(0, path.find('/'));
    const std::string rest = path.substr(first.size());
    if (first == "..") return fs::temp_directory_path().string() + rest;
    const auto link = links_.find(first);
    if (link == links_.end()) return std::nullopt;
    return link->second.string() + rest;
  }

  // The author's files count by content, so that saving one unchanged costs no build. The system's
  // are megabytes, and count by their stamps.
  bool add_if_present(const std::string& path) {
    if (snapshot_.headers.contains(path)) return true;
    const std::optional<std::string> file = locate(path);
    if (!file || !stamp_of(*file)) return false;
    std::string hash;
    if (is_authors_file(path)) {
      try {
        const std::string text = read_file(*file, max_header_bytes);
        hash = sha256(text);
        note_tested_names(text);
      } catch (const Error&) {
        return false;  // a compiler cannot read it either
      }
    }
    // Taken after the text, so that a write between the two shows as a recent change.
    const std::optional<FileStamp> stamp = stamp_of(*file);
    if (!stamp) return false;
    snapshot_.headers[path] = {.stamp = *stamp, .digest = hash.empty() ? stamp->text() : hash};
    return true;
  }

  // One listing of the folder rules out nearly all of the names, with no system call for each.
  void add_candidates(const std::string& folder, const Strings& names) {
    const std::optional<std::string> place = locate(folder);
    std::error_code absent;
    if (!place || !fs::is_directory(*place, absent)) return;
    std::error_code unlisted;
    std::unordered_set<std::string> entries = {".", ".."};
    for (const auto& entry : fs::directory_iterator(*place, unlisted))
      entries.insert(entry.path().filename());
    for (const auto& name : names) {
      const std::string first = name.substr(0, name.find('/'));
      if (unlisted || entries.contains(first)) add_if_present(fmt::format("{}/{}", folder, name));
    }
  }

  void note_tested_names(std::string_view code) {
    for (auto& name : names_tested_in(code)) include_names_.insert(std::move(name));
  }

  std::map<std::string, fs::path> links_;
  std::set<std::string> folders_;
  std::unordered_set<std::string> include_names_;  // all that may have stood in an #include
  HeaderSnapshot snapshot_;
};

}  // namespace

std::string HeaderSnapshot::fingerprint() const {
  std::string listing;
  for (const auto& [path, header] : headers) listing += fmt::format("{} {}\n", header.digest, path);
  return sha256(listing);
}

HeaderSnapshot snapshot_headers(const BuildJob& job, const Strings& files_read) {
  SnapshotTaker taker(job);
  for (const auto& path : files_read) taker.add_file_read(path);
  HeaderSnapshot snapshot = taker.finish();
  if (files_read.empty()) snapshot.complete = false;  // the compiler did not say
  return snapshot;
}

}  // namespace gpulab
