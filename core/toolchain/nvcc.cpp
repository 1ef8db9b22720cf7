// CUDA for a GPU: nvcc compiles, and g++ links.
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {
namespace {

std::string machine_code_flag(int capability) {
  // Hopper's own instructions, such as wgmma, need the target sm_90a.
  const char* suffix = capability == 90 && cuda_compiler().major >= 12 ? "a" : "";
  return fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", capability, suffix);
}

// Machine code for the common GPUs, and PTX for those that come later.
Strings portable_architecture_flags(int least_capability) {
  std::vector<int> capabilities = {75, 80};
  if (cuda_compiler().major >= 12) capabilities.push_back(90);
  Strings flags;
  for (const int capability : capabilities) {
    if (capability >= least_capability) flags.push_back(machine_code_flag(capability));
  }
  flags.push_back(
      fmt::format("-gencode=arch=compute_{0},code=compute_{0}", std::max(80, least_capability)));
  return flags;
}

// Machine code for the GPUs that are present, since a driver cannot compile the PTX of a newer
// toolkit.
Strings native_architecture_flags(const Machine& machine) {
  if (machine.gpus.empty()) return {machine_code_flag(80)};
  Strings flags;
  for (const auto& gpu : machine.gpus) add_once(flags, machine_code_flag(gpu.capability));
  return flags;
}

Strings nvcc_flags(const Recipe& recipe) {
  const char* standard = cuda_compiler().major >= 12 ? "-std=c++20" : "-std=c++17";
  Strings flags = {"-O3", standard, "-lineinfo", "--expt-relaxed-constexpr", "--extended-lambda"};
  append(flags, recipe.purpose == Purpose::shipping
                    ? portable_architecture_flags(recipe.spec.capability)
                    : native_architecture_flags(recipe.machine));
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
  for (const char* folder : {"lib64", "lib"}) libraries.folders.push_back(cuda_folder() / folder);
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
