#include "toolchain/tracer_library.hpp"

#include "base/places.hpp"
#include "base/shared_libraries.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

Module compile_tracer() {
  if (!cuda_compiler()) return {.obstacle = no_cuda_compiler()};
  if (!host_compiler()) return {.obstacle = no_host_compiler()};
  const fs::path source = share_folder() / "tracer/cupti_tracer.cpp";
  Strings command = {host_compiler().path,         "-O2", "-std=c++20", "-shared", "-fPIC", "-I",
                     install_prefix() / "include", source};
  for (const char* part : {"", "extras/CUPTI",
                           "targets/x86_64-linux"}) {  // NVIDIA's, old NVIDIA's and conda's layouts
    append(command, {"-idirafter", cuda_folder() / part / "include"});
    for (const char* lib : {"lib64", "lib"}) {
      const fs::path folder = cuda_folder() / part / lib;
      append(command, {"-L", folder, "-Xlinker", "-rpath=" + folder.string()});
    }
  }
  append(command, {"-lcupti", "-o", "tracer.so"});
  const std::string identity =
      dump({command, cuda_compiler().version, GPULAB_VERSION, read_file(source)});
  const fs::path file = cache_folder() / "modules" / (sha256(identity).substr(0, 32) + ".so");
  if (!fs::exists(file)) {
    const TempFolder folder;
    if (!run_command({command, folder.path()}).ok()) {
      return {.obstacle = {"the CUDA toolkit has no CUPTI",
                           "Install that part: its name is cuda-cupti-dev, or libcupti-dev."}};
    }
    write_file(file, read_file(folder / "tracer.so"));
  }
  return {file, "CUPTI, for " + cuda_compiler().version};
}

}  // namespace

const Module& tracer_library() {
  static const Module library = [] {
    const fs::path installed = libexec_folder() / "libgpulab-tracer.so";
    return fs::exists(installed) && missing_libraries(installed).empty()
               ? Module{installed, "CUPTI"}
               : compile_tracer();
  }();
  return library;
}

}  // namespace gpulab
