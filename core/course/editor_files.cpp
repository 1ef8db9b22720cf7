#include "course/editor_files.hpp"

#include "base/places.hpp"
#include "base/process.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {

// For clangd, and for VS Code without the toolkit, the emulator's headers declare CUDA.
Contents editor_files() {
  Contents files;
  const std::string sdk = install_prefix() / "include";
  const std::string cuda =
      cuda_compiler() ? cuda_folder() / "include" : fs::path(sdk) / "gpulab/emulator";
  const Strings for_cuda = {"-xcuda",
                            "--cuda-host-only",
                            "-nocudalib",
                            "-nocudainc",
                            "-I" + sdk + "/gpulab/emulator",
                            "-include",
                            "gpulab/internal/editor.hpp"};
  Strings common = {"-std=c++20", "-I" + sdk, "-include", "gpulab/variant.hpp"};
  // GCC's omp.h and openacc.h, with the one attribute in them that clang lacks.
  if (host_compiler())
    append(common, {"-idirafter",
                    trim(run_command({{host_compiler().path, "-print-file-name=include"}}).output),
                    "-D__malloc__(x)=__malloc__"});
  files[".clangd"] = fmt::format(
      "If:\n  PathMatch: .*\\.cuh?\nCompileFlags:\n  Add: {}\n---\nCompileFlags:\n  Add: {}\n",
      dump(for_cuda), dump(common));
  const Json settings = {{"name", "Linux"},
                         {"cppStandard", "c++20"},
                         {"includePath", {sdk, cuda}},
                         {"forcedInclude", {sdk + "/gpulab/variant.hpp"}}};
  files[".vscode/c_cpp_properties.json"] =
      dump({{"version", 4}, {"configurations", Json::array({settings})}}, 2) + '\n';
  return files;
}

bool names_absent_headers(const std::string& settings) {
  return std::ranges::any_of(split(settings, "\""), [](const std::string& word) {
    const std::string path = word.starts_with("-I") ? word.substr(2) : word;
    const bool is_ours = path.starts_with('/') && (path.ends_with("/gpulab/emulator") ||
                                                   path.ends_with("/gpulab/variant.hpp"));
    std::error_code forbidden;
    return is_ours && !fs::exists(path, forbidden);
  });
}

}  // namespace gpulab
