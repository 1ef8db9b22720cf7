#include "course/grading/pages/copies.hpp"

#include "base/json.hpp"
#include "course/grading/intake/submissions.hpp"

namespace gpulab {
namespace {

constexpr const char* list_of_copies = "copies/.written.json";

fs::path with_suffix(const fs::path& path, const std::string& suffix) {
  return path.parent_path() / (path.stem().string() + suffix + path.extension().string());
}

}  // namespace

// Without the list, no file is taken for ours.
Copies::Copies(fs::path grades_folder) : top_(std::move(grades_folder)) {
  if (!fs::exists(top_ / list_of_copies)) return;
  const auto listed = nlohmann::json::parse(read_file(top_ / list_of_copies), nullptr, false);
  if (!listed.is_object()) return;
  for (const auto& [path, hash] : listed.items()) {
    if (hash.is_string() && path.starts_with("copies/") && !has(fs::path(path), ".."))
      earlier_[path] = hash;
  }
}

bool Copies::is_as_we_left_it(const std::string& path) const {
  return earlier_.contains(path) && fs::is_regular_file(top_ / path) &&
         sha256(read_file(top_ / path)) == earlier_.at(path);
}

std::string Copies::add(const fs::path& folder, const fs::path& name, const std::string& bytes) {
  constexpr std::size_t longest_extension = 10;
  const std::string extension = name.extension().string().substr(0, longest_extension),
                    hash = sha256(bytes);
  const fs::path wanted =
      "copies" / folder /
      (shown_name(name.stem()) + (extension.empty() ? "" : '.' + safe_name(extension.substr(1))));
  std::string path = wanted;
  if (hashes_.contains(path) && hashes_.at(path) != hash)
    path = with_suffix(wanted, '-' + hash.substr(0, 6));
  if (!hashes_.emplace(path, hash).second) return path;
  if (fs::exists(top_ / path)) {
    if (earlier_.contains(path) && earlier_.at(path) == hash) return path;
    const std::string there = sha256(read_file(top_ / path));
    if (there != hash && !is_as_we_left_it(path))
      fs::rename(top_ / path, top_ / with_suffix(path, "-yours-" + there.substr(0, 6)));
  }
  write_file(top_ / path, bytes);
  return path;
}

void Copies::finish() {
  for (const auto& [path, hash] : earlier_) {
    if (hashes_.contains(path) || !is_as_we_left_it(path)) continue;
    fs::remove(top_ / path);
    if (const fs::path folder = (top_ / path).parent_path(); fs::is_empty(folder))
      fs::remove(folder);
  }
  write_file(top_ / list_of_copies, nlohmann::json(hashes_).dump(1) + '\n');
}

}  // namespace gpulab
