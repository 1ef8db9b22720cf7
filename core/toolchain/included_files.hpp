// Which files a source needs, told from its text alone, so that it need not compile.
#pragma once

#include <map>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// What stands between quotes in a preprocessor directive. That takes in a header which is named by
// a macro, and those in every branch of an #if.
Strings names_included_by(std::string_view code);

// Those of them that are the author's own files, named from /. No other machine has them.
Strings absolute_includes_of(std::string_view code);

// The source, and the files that it includes from beside it, however indirectly.
std::set<fs::path> with_included_files(const fs::path& source);

// Changes whenever one of those does, but not when their folder moves.
std::string hash_with_included_files(const fs::path& source);

using FileHashes = std::map<std::string, std::string>;

// Whatever its line endings, which copying may change. Empty if there is no such file.
std::string hash_of_text(const fs::path& file);
// Of a source, those beside it that it is built with, and all that they include, by their paths
// from its folder.
FileHashes hashes_of_code(const fs::path& source, const Strings& others);

}  // namespace gpulab
