// Builds a whole program for the emulator, where its files are. It comes out as an executable, so
// that objects and libraries from plain gcc link with it.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

enum class SourceLanguage : std::uint8_t { c, cpp, cuda };
// As gpulab_sharing in the emulator's directives.h.
enum class Sharing : std::uint8_t { nothing, by_implied_clause, heap, all };

std::optional<SourceLanguage> language_of(const fs::path& file);

struct CompileOptions {
  Strings flags = {};         // for GCC: -I, -D, -m and the like
  std::string standard = {};  // as after -std=
  bool openmp = false, openacc = false;
  Sharing sharing = Sharing::by_implied_clause;
  bool counts = false;  // CUDA gets a counted copy, and no checked one
};

struct Built {
  bool succeeded = false;
  std::string messages = {};
};

// The emulator's headers, in the place of the toolkit's.
Strings emulator_include_flags();
// With the flags and macros of a compile, as for -E and -M.
Strings preprocessing_command(const fs::path& source, SourceLanguage language,
                              const CompileOptions& options);
Built compile_for_emulator(const fs::path& source, SourceLanguage language,
                           const CompileOptions& options, const fs::path& object);

// Whether the object, or one in the archive, needs the emulator.
bool is_for_emulator(const fs::path& object);
bool has_openacc(const fs::path& program);
// `arguments` are objects, archives and GCC's flags for linking.
Built link_for_emulator(Strings arguments, const fs::path& program);

}  // namespace gpulab
