// CUDA for a GPU: nvcc compiles, and g++ links.
#include "toolchain/architectures.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {
namespace {

Strings nvcc_flags(const Recipe& recipe) {
  const char* standard = cuda_compiler().major >= 12 ? "-std=c++20" : "-std=c++17";
  Strings flags = {"-O3", standard, "-lineinfo", "--expt-relaxed-constexpr", "--extended-lambda"};
  append(flags, nvcc_architecture_flags(recipe));
  flags.push_back("-Xcompiler=" + join(joined({host_flags(recipe), host_openmp_flags()}), ","));
  if (recipe.warnings_are_errors) flags.emplace_back("-Werror=all-warnings");
  return flags;
}

}  // namespace

void add_nvcc_steps(const Recipe& recipe, Steps& steps) {
  const Compiler& nvcc = cuda_compiler();
  steps.obstacle = nvcc ? cuda_mismatch(nvcc.major, recipe.machine) : no_cuda_compiler();
  if (steps.obstacle) return;

  LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  for (const fs::path& folder : cuda_library_folders()) libraries.folders.push_back(folder);
  Strings linker = joined({linker_flags(), prefixed("-rpath=", libraries.folders)});
  steps.prelude += "#include <gpulab/internal/cuda_ready.hpp>\n";
  if (recipe.purpose == Purpose::checking) watch_calls("cuda_watch.hpp", steps, linker);

  const Strings flags = nvcc_flags(recipe);
  const BuildCommand compile{
      .arguments = joined({{nvcc.path, "-ccbin", host_compiler().path, "-Xcompiler=-iquote,beside"},
                           flags,
                           include_flags(),
                           libraries.compile,
                           {"-c", staged_name(recipe.source), "-o", "main.o"}})};
  const BuildCommand link{.arguments = joined({{host_compiler().path, "-shared"},
                                               host_openmp_flags(),
                                               {"main.o", "-o", "module.so"},
                                               prefixed("-Wl,", linker),
                                               prefixed("-L", libraries.folders),
                                               libraries.link,
                                               {"-lcudart_static", "-ldl", "-lrt"}})};
  steps.commands = {{compile}, {link}};
  steps.compiler = nvcc.version;
  steps.flags = join(flags, " ");
  steps.cuda_major = nvcc.major;
}

}  // namespace gpulab
