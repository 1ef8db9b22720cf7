#include "toolchain/tracer_library.hpp"

#include "base/places.hpp"
#include "base/shared_libraries.hpp"
#include "base/translation.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"
#include "toolchain/module_cache.hpp"

namespace gpulab {
namespace {

Strings cupti_flags() {
  Strings flags;
  // NVIDIA's, old NVIDIA's and conda's layouts.
  for (const char* part : {"", "extras/CUPTI", "targets/x86_64-linux"}) {
    append(flags, {"-idirafter", cuda_folder() / part / "include"});
    for (const char* lib : {"lib64", "lib"}) {
      const fs::path folder = cuda_folder() / part / lib;
      append(flags, {"-L", folder, "-Xlinker", "-rpath=" + folder.string()});
    }
  }
  flags.emplace_back("-lcupti");
  return flags;
}

Module compile_tracer() {
  if (!cuda_compiler()) return {.obstacle = no_cuda_compiler()};
  if (!host_compiler()) return {.obstacle = no_host_compiler()};
  const BuildCommand compile{
      .arguments = joined({{host_compiler().path, "-O2", "-std=c++20", "-shared", "-fPIC", "-Isdk"},
                           {"-MD", "-MF", "deps.d", "beside/cupti_tracer.cpp", "-o", "module.so"},
                           cupti_flags()})};
  const BuildJob job{.stages = {{compile}}, .source_folder = share_folder() / "tracer"};
  const CachedBuild built = build_through_cache(job, {cuda_compiler().version});
  if (built.file.empty()) {
    return {.obstacle = {
                .reason = msgid("the CUDA toolkit has no CUPTI"),
                .fix = msgid("Install that part: its name is cuda-cupti-dev, or libcupti-dev.")}};
  }
  return {.file = built.file, .compiler = "CUPTI, for " + cuda_compiler().version};
}

Module find_tracer() {
  const fs::path installed = libexec_folder() / "libgpulab-tracer.so";
  if (fs::exists(installed) && missing_libraries(installed).empty())
    return {.file = installed, .compiler = "CUPTI"};
  return compile_tracer();
}

}  // namespace

const Module& tracer_library() {
  static const Module library = find_tracer();
  return library;
}

}  // namespace gpulab
