#include "toolchain/recipe.hpp"

#include "toolchain/compilers.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

namespace {

// Only if the functions need them, since a student's file may have a float3 of its own.
bool needs_cuda_types(const Recipe& recipe) {
  return recipe.interface.has_narrow_floats ||
         (recipe.interface.has_cuda_vectors && recipe.spec.backend != Backend::cuda);
}

std::string first_includes(const Recipe& recipe) {
  std::string lines = needs_cuda_types(recipe) ? "#include <gpulab/cuda_types.h>\n" : "";
  for (const std::string& header : recipe.interface.first_headers)
    lines += fmt::format("#include \"{}\"\n", header);
  return lines;
}

void declare_interface(const Recipe& recipe, Steps& steps) {
  steps.prelude = declarations_for(recipe);
  steps.c_prelude =
      "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n" + first_includes(recipe);
  for (const Signature& signature : recipe.interface.functions) {
    const bool is_first = &signature == recipe.interface.functions.data();
    steps.prelude +=
        fmt::format("extern \"C\" {};\nGPULAB_NAMED_ENTRY(gpulab_entry{}, {})\n", signature.text,
                    is_first ? "" : '_' + signature.function, signature.function);
    steps.c_prelude += replace_all(signature.text, "std::", "") + ";\n";
  }
}

}  // namespace

std::string declarations_for(const Recipe& recipe) {
  return "#include <gpulab/variant.hpp>\n" + first_includes(recipe);
}

std::string staged_name(const fs::path& source) { return safe_name(source.filename().string()); }

Steps steps_for(const Recipe& recipe) {
  Steps steps;
  declare_interface(recipe, steps);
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
