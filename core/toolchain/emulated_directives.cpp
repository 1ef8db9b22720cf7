// OpenACC and OpenMP for the emulator: preprocess with both switched on, rewrite the directives,
// and compile with the hooks. The build for the real processor is the one whose messages are shown.
#include "base/places.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/emulator_library.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

void add_emulated_directives_steps(const Recipe& recipe, Steps& steps) {
  const LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  const Strings gcc = {host_compiler().path};
  const Strings common = joined(
      {host_code_flags(), {"-w"}, unset_variable_flags(), host_openmp_flags(), host_flags(recipe)});
  const Strings with_openacc =
      recipe.spec.backend == Backend::openacc ? Strings{"-fopenacc"} : Strings();
  steps.commands.resize(3);
  Strings objects;
  for (const Unit& unit : units_of(recipe)) {
    const Strings flags = joined({gcc, common, {unit.is_c ? c_standard : "-std=c++20"}});
    const Strings includes =
        joined({unit.include_flags(), {"-iquote", "beside", "-iquote", "."}, libraries.compile});
    const std::string preprocessed = unit.stem + "-preprocessed.ii",
                      rewritten = unit.stem + "-rewritten.ii";
    steps.commands[0].push_back({joined({flags,
                                         with_openacc,
                                         includes,
                                         {"-include", "gpulab/emulator/parts/directives.h", "-E",
                                          "-x", unit.language(), unit.file, "-o", preprocessed}})});
    steps.commands[1].push_back(
        {{libexec_folder() / "gpulab-rewrite", unit.language(), preprocessed, rewritten}});
    steps.commands[2].push_back(
        {joined({flags,
                 hook_flags(),
                 {"-c", "-x", unit.is_c ? "cpp-output" : "c++-cpp-output", rewritten, "-o",
                  objects.emplace_back(unit.stem + ".o")}})});
  }
  steps.commands.push_back(
      {link_to_emulator(objects, prefixed("-rpath=", libraries.folders), libraries.link)});
  steps.compiler = host_compiler().version;
  steps.flags = join(joined({common, hook_flags()}), " ");
}

}  // namespace gpulab
