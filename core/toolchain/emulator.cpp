// CUDA for the emulator: preprocess, rewrite into plain C++, and compile that with g++.
//
// Thread sanitizing sends every load and store to the emulator, and coverage every branch.
// Neither's own library is linked.
#include "base/places.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/toolchains.hpp"

namespace gpulab {

void add_emulator_steps(const Recipe& recipe, Steps& steps) {
  const Strings gcc = {host_compiler().path};
  const Strings flags = joined(
      {{"-Og", "-std=c++20", "-fsanitize=thread,alignment", "--param=tsan-distinguish-volatile=1",
        "--param=tsan-instrument-func-entry-exit=0", "-fsanitize-coverage=trace-pc", "-fno-builtin",
        "-fno-strict-aliasing", "-U_FORTIFY_SOURCE", "-Wno-tsan", "-Wno-attributes"},
       host_openmp_flags(),
       host_flags(recipe)});
  const Strings wrapped = {"memcpy",
                           "memmove",
                           "memset",
                           "__assert_fail",
                           "__sanitizer_cov_trace_pc",
                           "__ubsan_handle_type_mismatch_v1"};
  const Strings linker = joined({linker_flags(), prefixed("--wrap=", wrapped)});

  const BuildCommand preprocess{
      .arguments = joined({gcc,
                           flags,
                           include_flags(),
                           {"-Isdk/gpulab/emulator", "-iquote", "beside", "-E", "-x", "c++",
                            staged_name(recipe.source), "-o", "whole.ii"}})};
  const BuildCommand rewrite{
      .arguments = {libexec_folder() / "gpulab-rewrite", "whole.ii", "plain.ii"}};
  const BuildCommand compile{.arguments = joined({gcc, flags, {"-c", "plain.ii", "-o", "main.o"}})};
  const BuildCommand link{.arguments = joined({gcc,
                                               host_openmp_flags(),
                                               prefixed("-Wl,", linker),
                                               {"-shared", "main.o", "-o", "module.so", "-Llibexec",
                                                "-lgpulab-emulator"}})};

  steps.prelude.insert(0, "#include <cuda_runtime.h>\n");
  steps.commands = {{preprocess}, {rewrite}, {compile}, {link}};
  steps.compiler = host_compiler().version;
  steps.flags = join(flags, " ");
}

}  // namespace gpulab
