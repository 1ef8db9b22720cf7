// gpulab-rewrite FOR_HOST FOR_GPU CHECKED UNCHECKED [HEADERS]: from the two preprocessed forms of a
// CUDA file to its two copies in C++. HEADERS is the text of those that are precompiled. It is a
// program so that it runs where the compilers do, in the sandbox too.
#include <boost/algorithm/string/replace.hpp>
#include <cstdio>

#include "base/files.hpp"
#include "emulator/rewrite/passes.hpp"
#include "emulator/rewrite/rewrite.hpp"

int main(int argc, char** argv) {
  using namespace gpulab;
  constexpr std::size_t most_bytes = 50'000'000;
  if (argc != 5 && argc != 6) return 2;
  try {
    const std::string precompiled = argc == 6 ? read_file(argv[5], most_bytes) : "";
    Rewritten rewritten = rewrite_cuda(
        merge_passes(read_file(argv[1], most_bytes), read_file(argv[2], most_bytes)), precompiled);
    std::fputs(rewritten.errors.c_str(), stderr);
    if (!rewritten.errors.empty()) return 1;
    // Each copy has flags of its own, and so headers that were compiled with those.
    boost::replace_first(rewritten.unchecked, "gpulab-pch/standard.h.gch",
                         "gpulab-pch/unchecked.gch");
    return write_new_file(argv[3], rewritten.checked) &&
                   write_new_file(argv[4], rewritten.unchecked)
               ? 0
               : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
