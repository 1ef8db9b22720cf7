#include "toolchain/authors_files.hpp"

#include "base/places.hpp"
#include "base/text.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

bool starts_with_any(std::string_view path, const Strings& prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](const std::string& prefix) { return path.starts_with(prefix); });
}

// A relative path starts in the folder of the build.
bool is_made_by_the_build(std::string_view path) {
  if (path.starts_with("sdk/") || path.starts_with("gpulab-pch/") || path == "prelude.hpp" ||
      path == "prelude.h")
    return true;
  if (path.starts_with('<')) return true;        // <built-in>, <command-line>
  if (path.starts_with("tmpxft_")) return true;  // nvcc's launch stubs
  return path.ends_with(".ii");                  // preprocessed code
}

// Only the folders of headers: a compiler's prefix may be somebody's home.
Strings header_folders_of(const fs::path& compiler) {
  if (compiler.empty()) return {};
  Strings folders;
  for (const fs::path& program : {compiler, fs::weakly_canonical(compiler)}) {
    const fs::path prefix = program.parent_path().parent_path();
    for (const char* part :
         {"include/", "lib/gcc/", "lib64/gcc/", "targets/", "extras/", "x86_64-conda-linux-gnu/"}) {
      add_once(folders, (prefix / part).string());
    }
  }
  return folders;
}

// NVIDIA's HPC SDK keeps the compilers, CUDA and the math libraries side by side.
Strings hpc_sdk_folders() {
  if (!nvhpc_compiler()) return {};
  const fs::path bin = fs::weakly_canonical(nvhpc_compiler().path).parent_path();
  const fs::path release = bin.parent_path().parent_path();
  return {release / "compilers/", release / "cuda/", release / "math_libs/"};
}

// Finding a compiler runs it, so each is asked only once the cheaper answers have failed.
bool is_installed_header(std::string_view path) {
  static const Strings system = {"/usr/include/",    "/usr/lib/",
                                 "/usr/lib64/",      "/usr/local/include/",
                                 "/usr/local/lib/",  "/usr/local/cuda/",
                                 "/usr/local/cuda-", install_prefix() / "include/gpulab/"};
  if (starts_with_any(path, system)) return true;
  static const Strings gcc = header_folders_of(host_compiler().path);
  if (starts_with_any(path, gcc)) return true;
  static const Strings cuda =
      header_folders_of(cuda_compiler() ? cuda_folder() / "bin/nvcc" : fs::path());
  if (starts_with_any(path, cuda)) return true;
  static const Strings hpc_sdk = hpc_sdk_folders();
  return starts_with_any(path, hpc_sdk);
}

}  // namespace

bool is_authors_file(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(2);
  if (path.empty()) return false;
  if (!path.starts_with('/')) return !is_made_by_the_build(path);
  // Compilers reach their headers by paths such as bin/../include.
  if (mentions(path, "/.")) return !is_installed_header(fs::path(path).lexically_normal().string());
  return !is_installed_header(path);
}

bool is_source(const fs::path& file) {
  return has(
      Strings{".cu", ".cuh", ".cpp", ".cc", ".cxx", ".c", ".h", ".hpp", ".hh", ".inl", ".inc"},
      lower(file.extension().string()));
}

}  // namespace gpulab
