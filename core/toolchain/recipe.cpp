#include "toolchain/recipe.hpp"

#include "toolchain/compilers.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

std::string staged_name(const fs::path& source) { return safe_name(source.filename().string()); }

Steps steps_for(const Recipe& recipe) {
  Steps steps;
  steps.prelude = fmt::format("#include <gpulab/variant.hpp>\nextern \"C\" {};\nGPULAB_ENTRY({})\n",
                              recipe.signature.text, recipe.signature.function);
  steps.c_prelude =
      fmt::format("#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n{};\n",
                  replace_all(recipe.signature.text, "std::", ""));
  const bool offloads = offloads_openacc(recipe);
  if (offloads) steps.prelude += "#include <gpulab/internal/acc_ready.hpp>\n";
  if (!host_compiler()) {
    steps.obstacle = no_host_compiler();
  } else if (is_emulated(recipe.purpose)) {
    (recipe.spec.backend == Backend::cuda ? add_emulator_steps : add_emulated_directives_steps)(
        recipe, steps);
  } else if (recipe.spec.backend == Backend::cuda) {
    add_nvcc_steps(recipe, steps);
  } else if (offloads && nvhpc_compiler()) {
    add_nvhpc_steps(recipe, steps);
  } else {
    add_gcc_steps(recipe, steps);
  }
  // Last, so that a student's macro cannot change the headers above.
  for (const auto& [name, value] : recipe.defines.items()) {
    const std::string line = fmt::format(
        "#define {} {}\n", name, value.is_string() ? value.get<std::string>() : dump(value));
    steps.prelude += line;
    steps.c_prelude += line;
  }
  return steps;
}

}  // namespace gpulab
