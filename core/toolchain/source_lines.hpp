#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "evidence/parts.hpp"
#include "toolchain/recipe.hpp"

namespace gpulab {

struct SourceLine {
  std::string file;
  int line = 0;
  std::string text() const { return fmt::format("{}:{}", file, line); }
  auto operator<=>(const SourceLine&) const = default;
};

// Finds the lines of the author's own files behind a module's code.
class SourceLines {
 public:
  SourceLines(fs::path module, fs::path source, Confine confine = {});
  // Looks up many at once, which is much quicker than one by one.
  void prefetch(const Frames& offsets);
  // The innermost line in a file of the author's, through calls and inlined calls alike.
  std::optional<SourceLine> find(const Frames& frames);
  // That one, and then the author's lines of the calls that lead there.
  std::vector<SourceLine> find_all(const Frames& frames);

 private:
  void look_up(const Strings& offsets);
  std::string authors_name_for(const std::string& path) const;

  fs::path module_, source_;
  Confine confine_;
  std::map<std::uint64_t, std::vector<SourceLine>> known_;
};

}  // namespace gpulab
