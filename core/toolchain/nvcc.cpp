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
  // So that a kernel may call a function of another file.
  if (!recipe.spec.further_sources.empty()) flags.emplace_back("-rdc=true");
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
  if (recipe.purpose == Purpose::checking) {
    // The linker sends the calls of all files there, so only one may have it.
    steps.prelude += "#ifndef GPULAB_FURTHER_SOURCE\n";
    watch_calls("cuda_watch.hpp", steps, linker);
    steps.prelude += "#endif\n";
  }

  const Strings flags = nvcc_flags(recipe);
  const Strings compiler = joined({{nvcc.path, "-ccbin", host_compiler().path}, flags});
  steps.commands = {{}};
  Strings objects;
  for (const Unit& unit : units_of(recipe)) {
    steps.commands[0].push_back(
        {joined({compiler,
                 {"-Xcompiler=-iquote,beside,-iquote,."},
                 objects.empty() ? Strings() : Strings{"-DGPULAB_FURTHER_SOURCE"},
                 unit.include_flags(),
                 libraries.compile,
                 {"-x", "cu", "-c", unit.file, "-o", unit.stem + ".o"}})});
    objects.push_back(unit.stem + ".o");
  }
  if (objects.size() > 1) {
    steps.commands.push_back({{joined({compiler, objects, {"-dlink", "-o", "kernels.o"}})}});
    objects.emplace_back("kernels.o");
  }
  const BuildCommand link{.arguments = joined({{host_compiler().path, "-shared"},
                                               host_openmp_flags(),
                                               objects,
                                               {"-o", "module.so"},
                                               prefixed("-Wl,", linker),
                                               prefixed("-L", libraries.folders),
                                               libraries.link,
                                               {"-lcudart_static", "-ldl", "-lrt"}})};
  steps.commands.push_back({link});
  steps.compiler = nvcc.version;
  steps.flags = join(flags, " ");
  steps.cuda_major = nvcc.major;
}

}  // namespace gpulab
