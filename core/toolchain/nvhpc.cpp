// OpenACC for a GPU with nvc++, from NVIDIA's HPC SDK.
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

void add_nvhpc_steps(const Recipe& recipe, Steps& steps) {
  const LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  const Strings nvcxx = {nvhpc_compiler().path};
  const Strings flags = {"-O3", "-std=c++20", "-gopt", "-fPIC", "-acc=gpu", "-mp", "-Minfo=accel"};
  const auto compile = [&](const fs::path& source, const std::string& stem) {
    return BuildCommand{.arguments = joined({nvcxx,
                                             {"-Ibeside"},
                                             flags,
                                             include_flags(stem + ".d"),
                                             libraries.compile,
                                             {"-c", staged_name(source), "-o", stem + ".o"}})};
  };

  BuildStage compiles = {compile(recipe.source, "main")};
  Strings objects = {"main.o"};
  if (!recipe.spec.openmp_source.empty()) {
    compiles.push_back(compile(recipe.spec.openmp_source, "threads"));
    objects.emplace_back("threads.o");
  }
  const BuildCommand link{
      .arguments = joined({nvcxx, flags, objects, {"-shared", "-o", "module.so"}, libraries.link})};
  steps.commands = {compiles, {link}};
  steps.compiler = nvhpc_compiler().version;
  steps.flags = join(flags, " ");
}

}  // namespace gpulab
