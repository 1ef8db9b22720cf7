#include "toolchain/included_files.hpp"

#include <climits>

#include "base/files_root.hpp"
#include "base/utf8.hpp"
#include "toolchain/authors_files.hpp"

namespace gpulab {
namespace {

// A byte order mark or a comment may stand before the #.
bool is_directive(std::string_view line) {
  return mentions(line, "#") && (mentions(line, "include") || mentions(line, "define"));
}

}  // namespace

Strings names_included_by(std::string_view code) {
  Strings names;
  for (const auto& line : lines_of(code)) {
    if (!is_directive(line)) continue;
    for (std::size_t open = line.find('"'); open != std::string::npos;) {
      const std::size_t close = line.find('"', open + 1);
      if (close == std::string::npos) break;
      if (close > open + 1 && close - open < PATH_MAX)
        names.push_back(line.substr(open + 1, close - open - 1));
      open = line.find('"', close + 1);
    }
  }
  return names;
}

std::set<fs::path> with_included_files(const fs::path& source) {
  std::set<fs::path> found;
  for (std::vector<fs::path> left = {source}; !left.empty();) {
    const fs::path file = left.back().lexically_normal();
    left.pop_back();
    std::error_code absent;
    if (!fs::is_regular_file(file, absent) || !found.insert(file).second) continue;
    for (const auto& name : names_included_by(read_file(file))) {
      if (!name.starts_with('/'))
        append(left, {path_from(file.parent_path(), name), path_from(source.parent_path(), name)});
    }
  }
  return found;
}

Strings absolute_includes_of(std::string_view code) {
  Strings names = names_included_by(code);
  std::erase_if(names, [](const std::string& name) {
    std::error_code absent;
    return !name.starts_with('/') || !fs::is_regular_file(name, absent) || !is_authors_file(name);
  });
  return names;
}

std::string hash_of_text(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent)
             ? sha256(without_editors_marks(read_file(file))).substr(0, 24)
             : "";
}

FileHashes hashes_of_code(const fs::path& source, const Strings& others) {
  const fs::path folder = fs::absolute(source).lexically_normal().parent_path();
  Strings names = others;
  names.push_back(source.filename());
  FileHashes hashes;
  for (const std::string& name : names) {
    hashes[name] = "";
    for (const fs::path& file : with_included_files(folder / name))
      hashes[file.lexically_relative(folder)] = hash_of_text(file);
  }
  return hashes;
}

std::string hash_with_included_files(const fs::path& source) {
  const fs::path whole = fs::absolute(source).lexically_normal();
  std::string listing;
  for (const auto& file : with_included_files(whole))
    listing += sha256(read_file(file)) + file.lexically_relative(whole.parent_path()).string();
  return sha256(listing);
}

}  // namespace gpulab
