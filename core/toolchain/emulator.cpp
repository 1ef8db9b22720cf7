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

BuildCommand preprocess(const Recipe& recipe, const Unit& unit, const Strings& flags,
                        const std::string& name) {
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
                "beside", "-iquote", ".", "-E", "-x", "c++", unit.file, "-o", name + ".ii"}})};
}

Strings flags_of_first_copy(const Recipe& recipe) {
  return joined({flags_of_both_copies(recipe),
                 recipe.purpose == Purpose::counting ? counted_flags() : checked_flags()});
}

// They leave STEM-checked.o and STEM-unchecked.o.
std::vector<BuildStage> stages_for_both_copies(const Recipe& recipe, const Unit& unit) {
  const auto own = [&](const char* name) { return unit.stem + '-' + name; };
  const Strings gcc = {host_compiler().path}, flags = flags_of_first_copy(recipe);
  const bool counts = recipe.purpose == Purpose::counting;
  BuildStage passes = {preprocess(recipe, unit, flags, own("gpu"))};
  BuildCommand for_host =
      preprocess(recipe, unit, joined({flags, {"-DGPULAB_HOST_PASS"}}), own("host"));
  for_host.quiet = true;
  if (!recipe.lean_headers) passes.push_back(for_host);
  const std::string rewriter = libexec_folder() / "gpulab-rewrite";
  BuildCommand rewrite{.arguments = {rewriter, counts ? "counted" : "cuda",
                                     own(recipe.lean_headers ? "gpu.ii" : "host.ii"), own("gpu.ii"),
                                     own("checked.ii"), own("unchecked.ii")}};
  if (!recipe.precompiled.empty()) rewrite.arguments.emplace_back("gpulab-pch/standard.ii");
  const Strings output =
      counts ? Strings{"-S", "-dP", "-o", own("listing.s")} : Strings{"-c", "-o", own("checked.o")};
  const BuildCommand checked{.arguments = joined({gcc, flags, {own("checked.ii")}, output})};
  const BuildCommand unchecked{
      .arguments = joined({gcc,
                           flags_of_both_copies(recipe),
                           unchecked_flags(),
                           {"-c", own("unchecked.ii"), "-o", own("unchecked.o")}}),
      .quiet = true};
  const BuildCommand drop_constructors{dropping_constructors_of(own("unchecked.o"))};

  std::vector<BuildStage> stages = {passes, {rewrite}, {checked, unchecked}, {drop_constructors}};
  if (counts) {
    stages.back().push_back({{rewriter, "listing", own("listing.s"), own("checked.s")}});
    stages.push_back({{joined({gcc, {"-c", own("checked.s"), "-o", own("checked.o")}})}});
  }
  return stages;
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
  steps.prelude.insert(
      0, "#include <cuda_runtime.h>\n#include <gpulab/emulator/parts/directives.h>\n");
  Strings checked, unchecked;
  for (const Unit& unit : units_of(recipe)) {
    const std::vector<BuildStage> stages = stages_for_both_copies(recipe, unit);
    steps.commands.resize(stages.size());
    for (std::size_t s = 0; s < stages.size(); ++s) append(steps.commands[s], stages[s]);
    checked.push_back(unit.stem + "-checked.o");
    unchecked.push_back(unit.stem + "-unchecked.o");
  }
  // Both copies define the GPU's variables, and the first definition serves both. What two files
  // define must still be refused, which a link of their own does.
  if (checked.size() > 1)
    steps.commands.push_back({{joined({{"ld", "-r", "-o", "all.o"}, checked})}});
  steps.commands.push_back(
      {link_to_emulator(joined({checked, unchecked}), {"--allow-multiple-definition"}, {})});
  steps.compiler = host_compiler().version;
  steps.flags = join(flags_of_first_copy(recipe), " ");
}

}  // namespace gpulab
