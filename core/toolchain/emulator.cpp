// CUDA for the emulator: preprocess for each side, rewrite into plain C++, and compile that twice.
//
// The checked copy has the emulator's hooks. The unchecked copy is optimized as a whole
// program, which leaves only its kernels and keeps their names from meeting the other's. For a
// profile, a counted copy takes the checked one's place, and goes by way of its listing.
#include "base/places.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/emulator_library.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

namespace {

Strings flags_of_both_copies(const Recipe& recipe) {
  Strings flags = {"-std=c++20",        "-pipe",           "-fno-plt",    "-fno-strict-aliasing",
                   "-U_FORTIFY_SOURCE", "-Wno-attributes", "-D__CUDACC__"};
  if (recipe.lean_headers) flags.emplace_back("-DGPULAB_LEAN_HEADERS");
  if (recipe.purpose != Purpose::counting) append(flags, unset_variable_flags());
  return joined({flags, host_openmp_flags(), host_flags(recipe)});
}

BuildCommand preprocess(const Recipe& recipe, const Strings& flags, const std::string& name) {
  // In place of those headers, the output then has a line that names their compiled form.
  const Strings precompiled =
      recipe.precompiled.empty() ? Strings()
                                 : Strings{"-fpch-preprocess", "-include", "gpulab-pch/standard.h"};
  return {.arguments = joined(
              {{host_compiler().path},
               flags,
               precompiled,
               include_flags(name + ".d"),
               {"-Isdk/gpulab/emulator", "-idirafter", "sdk/gpulab/emulator/samples", "-iquote",
                "beside", "-E", "-x", "c++", staged_name(recipe.source), "-o", name + ".ii"}})};
}

}  // namespace

std::vector<BuildCommand> precompiling_commands(const Recipe& recipe) {
  const auto command = [&](const Strings& flags, const Strings& output) {
    return BuildCommand{joined({{host_compiler().path},
                                flags_of_both_copies(recipe),
                                flags,
                                {"-Isdk", "-x", "c++-header", "standard.h"},
                                output})};
  };
  return {command(checked_flags(), {"-o", "standard.h.gch"}),
          command(unchecked_flags(), {"-o", "unchecked.gch"}),
          command(checked_flags(), {"-E", "-P", "-o", "standard.ii"})};
}

void add_emulator_steps(const Recipe& recipe, Steps& steps) {
  const Strings gcc = {host_compiler().path}, common = flags_of_both_copies(recipe);
  const bool counts = recipe.purpose == Purpose::counting;
  const Strings flags = joined({common, counts ? counted_flags() : checked_flags()});
  BuildStage passes = {preprocess(recipe, flags, "gpu")};
  BuildCommand for_host = preprocess(recipe, joined({flags, {"-DGPULAB_HOST_PASS"}}), "host");
  for_host.quiet = true;
  if (!recipe.lean_headers) passes.push_back(for_host);
  const std::string rewriter = libexec_folder() / "gpulab-rewrite";
  BuildCommand rewrite{.arguments = {rewriter, counts ? "counted" : "cuda",
                                     recipe.lean_headers ? "gpu.ii" : "host.ii", "gpu.ii",
                                     "checked.ii", "unchecked.ii"}};
  if (!recipe.precompiled.empty()) rewrite.arguments.emplace_back("gpulab-pch/standard.ii");
  const Strings output =
      counts ? Strings{"-S", "-dP", "-o", "listing.s"} : Strings{"-c", "-o", "checked.o"};
  const BuildCommand checked{.arguments = joined({gcc, flags, {"checked.ii"}, output})};
  const BuildCommand unchecked{
      .arguments =
          joined({gcc, common, unchecked_flags(), {"-c", "unchecked.ii", "-o", "unchecked.o"}}),
      .quiet = true};
  const BuildCommand drop_constructors{dropping_constructors_of("unchecked.o")};

  // Both copies define the GPU's variables, and the first definition serves both.
  const BuildCommand link =
      link_to_emulator({"checked.o", "unchecked.o"}, {"--allow-multiple-definition"}, {});

  steps.prelude.insert(
      0, "#include <cuda_runtime.h>\n#include <gpulab/emulator/parts/directives.h>\n");
  steps.commands = {passes, {rewrite}, {checked, unchecked}, {drop_constructors}};
  if (counts) {
    steps.commands.back().push_back({{rewriter, "listing", "listing.s", "checked.s"}});
    steps.commands.push_back({{joined({gcc, {"-c", "checked.s", "-o", "checked.o"}})}});
  }
  steps.commands.push_back({link});
  steps.compiler = host_compiler().version;
  steps.flags = join(flags, " ");
}

}  // namespace gpulab
