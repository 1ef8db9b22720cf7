#include "course/grading/intake/file_kinds.hpp"

#include "course/workspace.hpp"

namespace gpulab {

bool is_code(const fs::path& file) {
  return is_source(file) || (lower(file.extension().string()) == ".txt" && is_source(file.stem()));
}

bool is_document(const fs::path& file) {
  static const Strings kinds = {".md",   ".txt", ".pdf", ".html", ".htm",  ".doc",
                                ".docx", ".odt", ".png", ".jpg",  ".jpeg", ".ipynb"};
  return !is_code(file) && has(kinds, lower(file.extension().string())) &&
         !has(Strings{"handout.md", "CMakeLists.txt", "CMakeCache.txt"}, file.filename());
}

bool is_litter(const fs::path& file) {
  static const Strings names = {"__MACOSX",      "CMakeFiles", "__pycache__", "node_modules",
                                "site-packages", "Thumbs.db",  "desktop.ini"};
  const std::string name = file.filename();
  return has(names, name) || name.starts_with("._") ||
         (name.starts_with('.') && name != "." && !is_code(file));
}

Take share_to_unpack(const fs::path& name, double bytes) {
  constexpr double largest_archive = 1e9;
  if (std::ranges::any_of(name, is_litter)) return Take::nothing;
  return bytes <= (is_archive(name) ? largest_archive : max_student_source_bytes) ? Take::whole
                                                                                  : Take::name_only;
}

}  // namespace gpulab
