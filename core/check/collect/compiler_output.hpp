// What g++, nvcc and nvc++ printed, message by message.
#pragma once

#include "toolchain/source_lines.hpp"

namespace gpulab {

struct CompilerMessage {
  enum class Level : std::uint8_t { error, warning, optimized };

  Level level = Level::error;
  std::string text;
  // For one inside a template or a macro: the author's line that the compiler named last.
  std::optional<SourceLine> place = {};
  std::string file =
      {};  // where the compiler put it, which may be a header of ours or the system's

  // The first thing that it quotes, or the header that it cannot find.
  std::string subject() const;
  // Of OpenMP or OpenACC, which GCC does not know.
  bool is_of_ignored_directive() const;
};

std::vector<CompilerMessage> parse_compiler_output(const std::string& printed);

}  // namespace gpulab
