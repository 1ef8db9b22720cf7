// OpenACC for a GPU with nvc++, from NVIDIA's HPC SDK.
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

void add_nvhpc_steps(const Recipe& recipe, Steps& steps) {
  const LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  const Strings nvcxx = {nvhpc_compiler().path};
  const Strings flags = {"-O3", "-std=c++20", "-gopt", "-fPIC", "-acc=gpu", "-mp", "-Minfo=accel"};
  // The SDK's compiler for C lies beside it.
  const Strings nvc = {fs::path(nvhpc_compiler().path).replace_filename("nvc")};
  Strings c_flags = flags;
  std::erase(c_flags, "-std=c++20");

  BuildStage compiles;
  Strings objects;
  for (const Unit& unit : units_of(recipe)) {
    compiles.push_back(
        {.arguments = joined({unit.is_c ? nvc : nvcxx,
                              {"-Ibeside", "-I."},
                              unit.is_c ? c_flags : flags,
                              unit.include_flags(),
                              libraries.compile,
                              {"-c", unit.file, "-o", objects.emplace_back(unit.stem + ".o")}})});
  }
  const BuildCommand link{
      .arguments = joined({nvcxx, flags, objects, {"-shared", "-o", "module.so"}, libraries.link})};
  steps.commands = {compiles, {link}};
  steps.compiler = nvhpc_compiler().version;
  steps.flags = join(flags, " ");
}

}  // namespace gpulab
