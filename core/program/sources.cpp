#include "program/sources.hpp"

#include "base/error.hpp"
#include "emulator/rewrite/tokens.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_sources = 500, most_entries = 20'000, most_source_bytes = 20'000'000;

// Its words and punctuation, without comments.
std::vector<std::string_view> words_of(std::string_view code) {
  std::vector<std::string_view> words;
  while (!code.empty()) {
    std::size_t length = 1;
    if (code.starts_with("//")) {
      length = code.find('\n');
    } else if (code.starts_with("/*")) {
      length = std::min(code.find("*/", 2), code.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(code[0])) == 0) {
      length = token_length(code.substr(0, code.find('\n')));
      words.push_back(code.substr(0, length));
    }
    code.remove_prefix(std::min(length, code.size()));
  }
  return words;
}

bool has_words(const std::vector<std::string_view>& words,
               std::initializer_list<std::string_view> wanted) {
  return !std::ranges::search(words, wanted).empty();
}

bool is_header(const fs::path& file) {
  return has(Strings{".h", ".hpp", ".hh", ".cuh", ".inl", ".inc"},
             lower(file.extension().string()));
}

// Courses keep shared headers in a folder beside the exercises' own.
Strings folders_of_common_headers(const fs::path& folder) {
  constexpr int most_levels_up = 3;
  Strings flags;
  fs::path above = folder;
  for (int level = 0; level <= most_levels_up; ++level, above /= "..") {
    if (!fs::weakly_canonical(above).parent_path().has_relative_path()) break;
    for (const char* name : {"include", "inc", "Common", "common", "common/inc"}) {
      if (fs::is_directory(above / name)) append(flags, {"-I", (above / name).lexically_normal()});
    }
  }
  return flags;
}

// Textbooks #include a file of kernels, and then it is no file to compile by itself.
void drop_included(std::vector<fs::path>& files) {
  std::set<fs::path> included;
  for (const fs::path& file : files) {
    if (!language_of(file) && !is_header(file)) continue;
    for (const auto& line : lines_of(read_file(file, most_source_bytes))) {
      if (!trim(line).starts_with('#')) continue;
      for (const auto& name : names_included_by(line)) included.insert(fs::path(name).filename());
    }
  }
  std::erase_if(files, [&](const fs::path& file) {
    return language_of(file) && included.contains(file.filename());
  });
}

// In the file itself, or in a header that it includes from beside it.
bool uses_openacc(const fs::path& file, std::set<fs::path>& searched) {
  if (!fs::is_regular_file(file) || !searched.insert(fs::canonical(file)).second) return false;
  const std::string code = read_file(file, most_source_bytes);
  const auto words = words_of(code);
  if (has_words(words, {"pragma", "acc"}) || has_words(words, {"openacc", ".", "h"})) return true;
  for (const auto& line : lines_of(code)) {
    if (!trim(line).starts_with('#')) continue;
    for (const auto& name : names_included_by(line)) {
      if (uses_openacc(file.parent_path() / name, searched)) return true;
    }
  }
  return false;
}

void require_one_main(const Strings& mains, const std::vector<fs::path>& paths) {
  if (mains.size() > 1)
    throw Error("several files have a main: {}. Name the files of one program.", some_of(mains));
  if (mains.empty())
    throw Error(
        "there is no main in {}. If it is a task's file, say what it solves, with --lab and "
        "--task.",
        some_of({paths.begin(), paths.end()}));
}

}  // namespace

// Build folders have sources that are not the program's, such as CMake's probes.
std::vector<fs::path> files_in_tree(const fs::path& folder) {
  std::vector<fs::path> files;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (++entries > most_entries)
      throw Error("{} has over {} files. Name the program's own folder.", folder.string(),
                  most_entries);
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path().lexically_normal());
    }
  }
  std::ranges::sort(files);
  return files;
}

bool defines_function(std::string_view code, const std::string& name) {
  const auto words = words_of(code);
  for (std::size_t w = 0; w + 1 < words.size(); ++w) {
    if (words[w] != name || words[w + 1] != "(") continue;
    std::size_t close = w + 1;
    for (int depth = 1; depth > 0 && ++close < words.size();)
      depth += words[close] == "(" ? 1 : words[close] == ")" ? -1 : 0;
    if (close + 1 < words.size() && words[close + 1] != ";" && words[close + 1] != ")" &&
        words[close + 1] != ",")
      return true;
  }
  return false;
}

ProgramSources gather_sources(const std::vector<fs::path>& paths) {
  const bool is_folder = paths.size() == 1 && fs::is_directory(paths[0]);
  std::vector<fs::path> files = is_folder ? files_in_tree(paths[0]) : paths;
  for (const fs::path& file : is_folder ? std::vector<fs::path>() : paths) {
    if (!fs::exists(file)) throw Error("there is no file or folder {}", file.string());
    if (fs::is_directory(file))
      throw Error("{} is a folder. Name one folder, or files.", file.string());
    if (!language_of(file) && !is_header(file))
      throw Error("{} is not C, C++ or CUDA. The program's own arguments go after --.",
                  file.string());
  }
  drop_included(files);

  ProgramSources sources;
  Strings mains, folders;
  std::set<fs::path> searched;
  for (const fs::path& file : files) {
    auto language = language_of(file);
    if (!language && !is_header(file)) continue;
    add_once(folders, file.has_parent_path() ? file.parent_path().string() : ".");
    const std::string code = read_file(file, most_source_bytes);
    const auto words = words_of(code);
    sources.has_openacc |= uses_openacc(file, searched);
    if (!language) continue;
    if (has_words(words, {"<", "<", "<"}) && has_words(words, {"__global__"}))
      language = SourceLanguage::cuda;
    if (defines_function(code, "main")) mains.push_back(file);
    sources.files.push_back(
        {.file = file, .language = *language, .has_pragmas = has_words(words, {"#", "pragma"})});
  }
  if (sources.files.size() > most_sources)
    throw Error("a program may have {} source files, and this has {}", most_sources,
                sources.files.size());
  require_one_main(mains, paths);
  // A header is looked for beside its includer first, and only then in these.
  for (const auto& folder : folders) append(sources.include_flags, {"-I", folder});
  append(sources.include_flags,
         folders_of_common_headers(is_folder ? paths[0] : fs::path(folders[0])));
  return sources;
}

}  // namespace gpulab
