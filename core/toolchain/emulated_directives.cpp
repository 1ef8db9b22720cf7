// OpenACC and OpenMP for the emulator: preprocess with both switched on, rewrite the directives,
// and compile with the hooks. The build for the real processor is the one whose messages are shown.
#include "base/places.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/emulator_library.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {
namespace {

// With inlining, an access inside the standard library still has the author's line. What would
// move an access away from its line, or hide it from the hooks, is switched off.
Strings optimizing_flags() {
  Strings flags = {"-O1",
                   "-fstrict-aliasing",
                   "-fno-tree-sink",
                   "-fno-ipa-reference-addressable",
                   "-fno-builtin-memcpy",
                   "-fno-builtin-memmove",
                   "-fno-builtin-memset",
                   "-fno-math-errno",
                   "-U_FORTIFY_SOURCE",
                   "-fno-plt",
                   "-pipe",
                   "-w"};
  flags.emplace_back(host_compiler().major >= 12 ? "-fno-move-loop-stores" : "-fno-tree-loop-im");
  return flags;
}

}  // namespace

void add_emulated_directives_steps(const Recipe& recipe, Steps& steps) {
  const LibraryFlags libraries = find_libraries(recipe.spec.libraries);
  const Strings gcc = {host_compiler().path};
  const Strings common =
      joined({optimizing_flags(), unset_variable_flags(), host_openmp_flags(), host_flags(recipe)});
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
