// gpulab-rewrite IN OUT. It is a program so that it runs where the compilers do, in the sandbox
// too.
#include <cstdio>

#include "base/files.hpp"
#include "emulator/rewrite/rewrite.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    const gpulab::Rewritten rewritten =
        gpulab::rewrite_cuda(gpulab::read_file(argv[1], 50'000'000));
    std::fputs(rewritten.errors.c_str(), stderr);
    return rewritten.errors.empty() && gpulab::write_new_file(argv[2], rewritten.code) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
