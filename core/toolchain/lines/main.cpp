// gpulab-lines MODULE OFFSET... For each offset into the module's code it prints the source line,
// and then the call site of each inlined call around it, innermost first:
//
//   OFFSET LINE FILE
//
// Numbers are decimal, and files are named as the compiler printed them. An offset with no line
// prints nothing. It is a program so that a student's module is parsed in the sandbox.
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <string>

#include "toolchain/lines/debug_info.hpp"

int main(int argc, char** argv) {
  if (argc < 2) {
    std::fputs("Usage: gpulab-lines MODULE OFFSET...\n", stderr);
    return 2;
  }
  try {
    const gpulab::DebugInfo module(argv[1]);
    for (int i = 2; i < argc; ++i) {
      const std::uint64_t offset = std::stoull(argv[i]);
      for (const auto& [file, line] : module.locations_of(offset)) {
        const bool fits_on_a_line = file.find('\n') == std::string::npos;
        if (fits_on_a_line) std::printf("%" PRIu64 " %d %s\n", offset, line, file.c_str());
      }
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpulab-lines: %s\n", error.what());
    return 1;
  }
}
