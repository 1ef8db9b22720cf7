#include "course/authoring/new_lab.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/regex.hpp"
#include "course/archive.hpp"

namespace gpulab {

Strings write_new_lab(const std::string& name, const fs::path& folder) {
  if (name.size() > 64 || !std::regex_match(name, std::regex("[A-Za-z][A-Za-z0-9_-]*"))) {
    throw Error(
        "\"{}\" cannot name a lab. Use up to 64 letters, digits, _ and -, and start with a letter.",
        name);
  }
  // The function keeps its own name, saxpy, since a lab's may be a keyword or a function of the C
  // library.
  const auto named = [&](std::string text) { return replace_all(std::move(text), "NEWLAB", name); };
  const fs::path model = share_folder() / "data/new-lab";
  Contents files;
  for (const auto& entry : fs::recursive_directory_iterator(model)) {
    if (entry.is_regular_file())
      files[named(entry.path().lexically_relative(model))] = named(read_file(entry.path()));
  }
  Strings names;
  for (const auto& [file, text] : files) {
    if (fs::exists(folder / file))
      throw Error("{} is there already. Name another folder.", (folder / file).string());
    names.push_back(file);
  }
  for (const auto& [file, text] : files) write_new_file(folder / file, text);
  return names;
}

}  // namespace gpulab
