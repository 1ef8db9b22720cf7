// Serial, OpenMP and OpenACC code with g++.
#include "toolchain/architectures.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {
namespace {

Strings programming_model_flags(const Recipe& recipe) {
  if (recipe.spec.backend == Backend::serial) return {"-pthread"};
  if (recipe.spec.backend == Backend::openmp) return host_openmp_flags();
  if (!offloads_openacc(recipe)) return {"-fopenacc", "-foffload=disable"};
  // GCC would have the toolkit's assembler verify its PTX, and that refuses the architectures that
  // the toolkit has dropped, though the driver runs them. Ubuntu's default hardening has no GPU
  // form.
  return {"-fopenacc",
          "-foffload=nvptx-none",
          "-foffload-options=nvptx-none=-misa=" + gcc_architecture(recipe.machine),
          "-foffload-options=nvptx-none=-Wa,--no-verify",
          "-foffload-options=-lm",
          "-fcf-protection=none",
          "-fno-stack-protector"};
}

}  // namespace

void add_gcc_steps(const Recipe& recipe, Steps& steps) {
  const LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  const Strings gcc = {host_compiler().path};
  const Strings model = programming_model_flags(recipe);
  const Strings flags = joined({{"-O3"}, host_flags(recipe)});
  const auto compile = [&](const Unit& unit, const Strings& own) {
    return BuildCommand{.arguments =
                            joined({gcc,
                                    flags,
                                    own,
                                    unit.include_flags(),
                                    {"-iquote", "beside", "-iquote", "."},
                                    libraries.compile,
                                    {unit.is_c ? c_standard : "-std=c++20", "-x", unit.language()},
                                    {"-c", unit.file, "-o", unit.stem + ".o"}})};
  };

  Strings linker = joined({linker_flags(), prefixed("-rpath=", libraries.folders)});
  Strings feedback;  // has the compiler say what it made parallel
  if (recipe.spec.backend == Backend::openacc) {
    feedback = {"-fopt-info-optimized-omp"};
    std::erase(linker, "--gc-sections");  // it would drop the tables of offloaded functions
    linker.emplace_back("-z,notext");     // which hold relocations
    if (recipe.purpose == Purpose::checking) watch_calls("acc_watch.hpp", steps, linker);
  }

  BuildStage compiles;
  Strings objects;
  for (const Unit& unit : units_of(recipe)) {
    compiles.push_back(compile(
        unit, unit.job == Unit::Job::threads ? host_openmp_flags() : joined({model, feedback})));
    objects.push_back(unit.stem + ".o");
  }
  const BuildCommand link{.arguments = joined({gcc,
                                               {"-O3", "-shared", "-fPIC", "-o", "module.so"},
                                               model,
                                               objects,
                                               prefixed("-Wl,", linker),
                                               libraries.link})};
  steps.commands = {compiles, {link}};

  steps.compiler = host_compiler().version;
  steps.flags = join(
      joined({{"-O3", is_c(recipe.source) ? c_standard : "-std=c++20"}, host_flags(recipe), model}),
      " ");
}

}  // namespace gpulab
