#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "machine/machine.hpp"

namespace gpulab {

struct Compiler {
  fs::path path;        // empty if there is none
  std::string version;  // "nvcc 13.0"
  int major = 0;
  explicit operator bool() const { return !path.empty(); }
};

// Each is looked for once. The variable names a program, or is "none" to do without it.
const Compiler& host_compiler();   // GPULAB_CXX, or g++
const Compiler& cuda_compiler();   // GPULAB_NVCC, or nvcc in PATH, CUDA_HOME or /usr/local/cuda
const Compiler& nvhpc_compiler();  // GPULAB_NVCXX, or nvc++

// Such as compute-sanitizer: in PATH, or beside nvcc.
std::optional<fs::path> find_cuda_tool(const std::string& name);

// The folder above the real nvcc's bin. Empty if there is no toolkit.
const fs::path& cuda_folder();
std::vector<fs::path> cuda_library_folders();

std::string first_error(const std::string& messages);
// What a failure to build even an empty file says about this machine.
Obstacle explain_broken_toolchain(const std::string& messages);
// Why code from this CUDA release cannot run on the machine's GPUs, if it cannot.
Obstacle cuda_mismatch(int cuda_major, const Machine& machine);

Obstacle no_host_compiler();
Obstacle no_cuda_compiler();

}  // namespace gpulab
